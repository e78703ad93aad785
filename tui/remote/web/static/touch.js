// Turns taps and swipes into a terminal's mouse reports, and brings up a keyboard only for typing.

const bar = document.querySelector("#typing");
const field = bar.querySelector("input");
// A tap is reported as a click with Meta and Control held, which is how a board knows to preview first.
const BUTTONS = { tap: 8 + 16, point: 35, wheelUp: 64, wheelDown: 65 };
const TAP_PIXELS = 10;
const BACKSPACE = "\x7f";

let usesTouch = matchMedia("(pointer: coarse)").matches;
let isTyping = false;
let typed = [];

export function showTypingBar(typing) {
  isTyping = typing;
  const wasHidden = bar.hidden;
  bar.hidden = !(typing && usesTouch);
  // The terminal makes room for the bar, and measures itself again only on this event.
  if (bar.hidden !== wasHidden) dispatchEvent(new Event("resize"));
  field.value = "";
  typed = [];
  if (bar.hidden) field.blur();
}

export function enableTouch(holder, terminal) {
  const keyboard = holder.querySelector("textarea");
  keyboard.inputMode = "none";
  keyboard.focus();
  // A key of a real keyboard goes to the terminal, wherever the last tap left the focus.
  addEventListener("keydown", (event) => event.target === document.body && keyboard.focus(), true);
  followFingers(holder, terminal);
  followTypingBar(terminal);
}

function followFingers(holder, terminal) {
  let start = null;
  let scrolledTo = 0;

  function cellUnder(touch) {
    const box = holder.querySelector(".xterm-screen").getBoundingClientRect();
    const within = (share, count) => Math.max(1, Math.min(count, Math.ceil(share * count)));
    return {
      column: within((touch.clientX - box.left) / box.width, terminal.columns),
      row: within((touch.clientY - box.top) / box.height, terminal.rows),
    };
  }

  const report = (button, cell, end = "M") => terminal.type(`\x1b[<${button};${cell.column};${cell.row}${end}`);
  const listen = (name, handler) => holder.addEventListener(name, handler, { capture: true, passive: false });

  listen("touchstart", (event) => {
    const [touch] = event.touches;
    start = event.touches.length === 1 ? { x: touch.clientX, y: touch.clientY, cell: cellUnder(touch) } : null;
    scrolledTo = start?.cell.row;
    if (!usesTouch) {
      usesTouch = true;
      showTypingBar(isTyping);
    }
  });

  listen("touchmove", (event) => {
    if (!start) return;
    event.preventDefault();
    event.stopPropagation();
    const [touch] = event.touches;
    start.hasMoved ||= Math.hypot(touch.clientX - start.x, touch.clientY - start.y) > TAP_PIXELS;
    // One step of the wheel scrolls two rows.
    while (start.hasMoved && Math.abs(cellUnder(touch).row - scrolledTo) >= 2) {
      const downwards = cellUnder(touch).row > scrolledTo;
      report(downwards ? BUTTONS.wheelUp : BUTTONS.wheelDown, start.cell);
      scrolledTo += downwards ? 2 : -2;
    }
  });

  listen("touchend", (event) => {
    if (!start) return;
    // Otherwise the browser would follow with a click of its own.
    event.preventDefault();
    if (!start.hasMoved) {
      report(BUTTONS.point, start.cell);
      report(BUTTONS.tap, start.cell);
      report(BUTTONS.tap, start.cell, "m");
    }
    start = null;
  });
}

// A phone's keyboard rewrites whole words, so each change is sent as the keys that would make it.
function followTypingBar(terminal) {
  field.addEventListener("input", () => {
    const now = [...field.value];
    let same = 0;
    while (same < typed.length && typed[same] === now[same]) same += 1;
    terminal.type(BACKSPACE.repeat(typed.length - same) + now.slice(same).join(""));
    typed = now;
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Backspace" && !field.value) terminal.type(BACKSPACE);
  });
  bar.addEventListener("submit", (event) => {
    event.preventDefault();
    terminal.type("\r");
    showTypingBar(isTyping);
  });
}
