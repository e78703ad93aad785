// Starts the terminal, and does what the arcade asks of a browser: copying, downloads and coming back.

import { enableTouch, showTypingBar } from "./touch.js";

const holder = document.querySelector(".textual-terminal");
const farewell = document.querySelector("#farewell");
const copying = document.querySelector("#copying");
const RETRY_MILLISECONDS = 2000;
const FOCUS_REPORTS = ["\x1b[I", "\x1b[O"];
const FONT_SIZES = { least: 12, most: 20 };
// The width and the height of a character, as shares of the font's size.
const CHARACTER = { width: 0.6, height: 1.33 };

// What the page knows of the terminal. The packaged script keeps its own objects to itself.
const terminal = { socket: null, columns: 80, rows: 24 };
terminal.type = (keys) => terminal.socket?.send(JSON.stringify(["stdin", keys]));

// The packaged script opens the socket, so this is the one place from which to see it.
window.WebSocket = class extends window.WebSocket {
  constructor(address) {
    super(address);
    const query = new URL(address).searchParams;
    Object.assign(terminal, { socket: this, columns: +query.get("width"), rows: +query.get("height") });
    this.addEventListener("message", ({ data }) => typeof data === "string" && obey(...JSON.parse(data)));
    this.addEventListener("close", () => farewell.open || sayFarewell("The connection was lost.", true));
  }

  send(message) {
    const [kind, body] = JSON.parse(message);
    if (kind === "resize") Object.assign(terminal, { columns: body.width, rows: body.height });
    // Going to the typing bar must not look to the arcade as if its window had lost the focus.
    if (FOCUS_REPORTS.includes(body)) return;
    if (this.readyState === this.OPEN) super.send(message);
  }
};

function obey(kind, body) {
  if (kind === "copy") copy(body.text);
  if (kind === "download") download(body.text, body.name);
  if (kind === "typing" || kind === "not-typing") showTypingBar(kind === "typing");
  if (kind === "farewell") sayFarewell(body.text, body.retry);
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Some browsers copy only straight after a tap, so ask for one.
    copying.querySelector("textarea").value = text;
    copying.showModal();
  }
}

function download(text, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function sayFarewell(text, retry) {
  showTypingBar(false);
  farewell.querySelector("p").textContent = retry ? `${text} Trying again…` : text;
  farewell.showModal();
  if (retry) setTimeout(reloadOnceBack, RETRY_MILLISECONDS);
}

async function reloadOnceBack() {
  const answer = await fetch("/", { method: "HEAD" }).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(reloadOnceBack, RETRY_MILLISECONDS * (1 + Math.random()));
}

// The largest size that leaves room for the arcade's wide layout, or upright for its narrow one.
function fontSize() {
  const [columns, rows] = innerWidth < innerHeight ? [56, 44] : [100, 30];
  const fitting = Math.min(innerWidth / columns / CHARACTER.width, innerHeight / rows / CHARACTER.height);
  return Math.max(FONT_SIZES.least, Math.min(FONT_SIZES.most, Math.floor(fitting)));
}

async function start() {
  holder.dataset.fontSize = fontSize();
  holder.dataset.sessionWebsocketUrl = `${location.origin.replace("http", "ws")}/socket`;
  // The terminal measures its characters once, so the font must be there first.
  await document.fonts.load('16px "Roboto Mono"').catch(() => null);
  await import("./terminal.js");
  const open = window.onload;
  window.onload = null;
  open();
  enableTouch(holder, terminal);
}

document.querySelector("#again").addEventListener("click", () => location.reload());
farewell.addEventListener("cancel", (event) => event.preventDefault());
document.querySelector("#copy").addEventListener("click", () => {
  copying.querySelector("textarea").select();
  navigator.clipboard?.writeText(copying.querySelector("textarea").value);
});
if (document.readyState === "complete") start();
else addEventListener("load", start);
