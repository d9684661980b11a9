// The slider and the play button, and starting every view.
/* global byId, formatTime, moments, state */
/* global showDetails, showMap, showSearch, showTables, showTimelines, showVerdict */
'use strict';

function listenToPlay(button) {
  let request = null;
  const pause = () => {
    cancelAnimationFrame(request);
    request = null;
    button.textContent = 'Play';
  };
  const advance = (before) => {
    request = requestAnimationFrame((now) => {
      state.goTo(state.time + (now - (before || now)) / 1000 * Number(byId('speed').value));
      if (state.time < state.end) {
        advance(now);
      } else {
        pause();
      }
    });
  };
  button.addEventListener('click', () => {
    if (request !== null) {
      pause();
      return;
    }
    state.goTo(state.time < state.end ? state.time : state.start);
    button.textContent = 'Pause';
    advance(null);
  });
}

// The slider covers the stretch that the charts do, and its arrow keys step one moment.
function listenToSlider(slider) {
  const steps = {ArrowLeft: -1, ArrowRight: 1};
  slider.addEventListener('input', () => state.goTo(Number(slider.value)));
  slider.addEventListener('keydown', (event) => {
    const next = moments[state.moment + steps[event.key]];
    if (next) {
      event.preventDefault();
      state.goTo(next.start);
    }
  });
  state.watch(['time', 'span'], () => {
    [slider.min, slider.max] = state.shownSpan();
    slider.value = state.time;
    byId('clock').textContent = formatTime(moments[state.moment].end);
  });
}

showVerdict();
listenToPlay(byId('play'));
listenToSlider(byId('slider'));
showTimelines();
showMap();
showSearch();
showDetails();
showTables();
