/* An intrusive, unordered list. Zeroed, a list is empty and a node is in none. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stddef.h>

typedef struct list_node {
    struct list_node *next;
    struct list_node **link; /* the pointer that leads here; NULL while in no list */
} list_node;

typedef struct list {
    list_node *first;
} list;

static inline void list_add(list *l, list_node *node)
{
    *node = (list_node){l->first, &l->first};
    if (node->next)
        node->next->link = &node->next;
    l->first = node;
}

/* Does nothing to a node that is in no list. */
static inline void list_remove(list_node *node)
{
    if (!node->link)
        return;
    *node->link = node->next;
    if (node->next)
        node->next->link = node->link;
    node->link = NULL;
}

#endif
