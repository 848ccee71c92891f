// A worker. In a hidden tab the page's own timers may come only once a minute.
setInterval(() => {
  postMessage(null);
}, 250);
