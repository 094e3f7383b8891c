// Enters a round's results, by key or by touch. Each is sent with the game as this screen shows it.
import { all, around } from "./common.js";
import { send } from "./forms.js";
import { refresh, toast } from "./view.js";

/** Results go one at a time and in order, so that a correction cannot overtake what it corrects. */
let queue = Promise.resolve();
let waiting = 0;

/**
 * @param {HTMLElement} board
 * @param {string} result
 */
function enter(board, result) {
  const { round = "", board: number = "", white = "", black = "", was = "" } = board.dataset;
  const [action, body] = [board.parentElement?.dataset.action ?? "", new URLSearchParams({ round, board: number, white, black, was, result })];
  /** @param {string} shown */
  const mark = (shown) => {
    board.dataset.was = shown === "none" ? "" : shown;
    for (const button of all("button", board)) button.ariaPressed = String(button.getAttribute("value") === shown);
  };
  mark(result);
  board.dataset.saving = document.body.dataset.busy = "";
  waiting += 1;
  queue = queue.then(async () => {
    const { status, notices } = await send(action, body);
    if (status !== 200) mark(was);
    toast(notices.map((notice) => (status ? notice : { ...notice, text: `Board ${number} is not saved. ${notice.text}` })));
    delete board.dataset.saving;
    waiting -= 1;
    if (!waiting) refresh();
  });
}

document.addEventListener("click", (event) => {
  const [button, board] = [around(event, ".board button"), around(event, ".board")];
  if (button && board) enter(board, button.ariaPressed === "true" ? "none" : (button.getAttribute("value") ?? ""));
});
document.addEventListener("change", (event) => {
  const [menu, board] = [event.target, around(event, ".board")];
  if (board && menu instanceof HTMLSelectElement && menu.value) enter(board, menu.value);
});

/** Other keys for the same results. */
const ALIASES = /** @type {Record<string, string>} */ ({ "=": "5", d: "5", Delete: "Backspace" });

document.addEventListener("keydown", (event) => {
  const [boards, board, finder] = [all(".board[data-board]"), around(event, ".board[data-board]"), around(event, "#to-board")];
  if (finder instanceof HTMLInputElement && event.key === "Enter") {
    (boards.find((each) => each.dataset.board === finder.value.trim()) ?? boards.find((each) => !finder.value && !each.dataset.was))?.focus();
    finder.value = "";
  }
  if (!board || around(event, "select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const choice = all("[data-press]", board).find((each) => each.dataset.press === (ALIASES[event.key] ?? event.key));
  const step = choice ? Number(choice.dataset.press !== "Backspace") : { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step === undefined && event.key !== "b") return;
  event.preventDefault();
  // A key that is held down would fill in board after board.
  if (choice && event.repeat) return;
  if (choice) enter(board, choice.getAttribute("value") ?? "");
  (step === undefined ? document.getElementById("to-board") : boards[boards.indexOf(board) + step])?.focus();
});
