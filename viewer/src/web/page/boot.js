// A classic script in old syntax, so that a browser that cannot run the rest can still say why.
"use strict";

(function () {
  /** @param {string} reason */
  function giveUp(reason) {
    const line = document.getElementById("boot-status");
    if (line) line.textContent = reason;
    document.body.dataset.view = "broken";
  }

  const remedy = " Chrome 104, Firefox 119, Safari 16.4 and later ones have it.";
  if (location.protocol === "file:") {
    giveUp("A browser does not run this page from a file. Put its folder on a web server.");
  } else if (typeof WebAssembly !== "object" || !("Tag" in WebAssembly)) {
    giveUp("This browser lacks WebAssembly with exceptions, or has it turned off." + remedy);
  } else {
    import("./main.js")
      .then(function (main) {
        return main.start();
      })
      .catch(function (/** @type {unknown} */ error) {
        if (error instanceof WebAssembly.CompileError || error instanceof SyntaxError) {
          giveUp("This browser is too old for the game's WebAssembly." + remedy);
        } else {
          giveUp(error instanceof Error ? error.message : String(error));
        }
      });
  }
})();
