// A slide's picture is drawn already, and drawing it again would keep a touched control waiting. So
// coming near an explorer only starts Python, unless its text was edited on an earlier visit.
(() => {
  const { whenNear } = swim;
  const isPreview = self !== top; // the speaker's window holds two copies of the deck

  swim.whenNear = (explorer, draw) =>
    whenNear(explorer, () => {
      const text = explorer.querySelector("textarea");
      if (text?.value !== text?.defaultValue) draw();
      else if (!isPreview) swim.ready().catch(() => {}); // the first touch reports a failure
    });
})();
