// A browser that cannot run all of the script never gets here, and keeps the notice that says so.
if (window.WebSocket && window.CSS && CSS.supports("display", "grid")) {
  openLink(message => message.html === undefined || takeNews(message));
  offerSound();
  addEventListener("resize", () => {
    clearEffects();
    fit();
  });
  document.getElementById("cannot-run").remove();
}
