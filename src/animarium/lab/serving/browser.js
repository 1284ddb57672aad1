// This script mends what viser's page does with touch, typing and uploads.
const UPLOAD_BYTES = 16 * 2 ** 20;
const COMPLETE = "\u2063";
const hear = (type, act) => window.addEventListener(type, act, { capture: true, passive: false });

// A touch captures its pointer, and viser ignores a click while the canvas has the capture.
hear("pointerdown", (event) => {
  if (event.target.tagName === "CANVAS" && event.target.hasPointerCapture(event.pointerId)) {
    event.target.releasePointerCapture(event.pointerId);
  }
});

// A finger moves a slider only by its thumb, so that a swipe can scroll past it.
hear("touchstart", (event) => {
  if (event.target.closest(".mantine-Slider-root") && !event.target.closest("[role=slider]")) {
    event.stopPropagation();
  }
});

// Enter, or leaving a box, ends its text with an invisible mark, which the lab waits for. viser's
// forms would not do: of the messages in a short while it sends only the last, and loses the text.
const edited = new WeakSet();
const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
function complete(box) {
  if (edited.has(box) && box.matches(".mantine-TextInput-input")) {
    setValue.call(box, box.value + COMPLETE);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  edited.delete(box);
}
hear("input", (event) => edited.add(event.target));
hear("focusout", (event) => complete(event.target));
hear("keydown", (event) => event.key === "Enter" && !event.isComposing && complete(event.target));

// Of a file that is too large, only enough is sent for it to be refused.
hear("change", (event) => {
  const file = event.target.files?.[0];
  if (file?.size > UPLOAD_BYTES) {
    const cut = new DataTransfer();
    cut.items.add(new File([file.slice(0, UPLOAD_BYTES + 1)], file.name));
    event.target.files = cut.files;
  }
});

// The lab says whether a file was taken. viser's own notice would call a refused one a success.
new MutationObserver(() => {
  for (const notice of document.getElementsByClassName("mantine-Notification-root")) {
    if (notice.textContent.startsWith("Uploading")) notice.style.display = "none";
  }
}).observe(document.documentElement, { childList: true, subtree: true });
