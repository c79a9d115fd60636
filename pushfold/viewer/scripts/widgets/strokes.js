// Telling a tap or a drag from a swipe that is meant to scroll the page.
// The target has `touch-action: pan-y`, so the browser takes an upright swipe and cancels ours.

import { amend, state } from "state.js";

const SLACK = 8; // px that a finger may wander and still tap

/** `begin(down)` returns `follow`, for each point of a stroke from the first, and perhaps `end`.
 *  A stroke that is no longer than `least` is a tap, which has the one point. */
export function onStroke(target, begin, least = SLACK) {
  target.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || down.ctrlKey || !down.isPrimary) return;
    const [{ missing, notice, ...before }, listening] = [state, new AbortController()];
    let stroke = null;
    const start = () => (stroke = begin(down)).follow(down);
    const listen = (type, handle) => {
      const ours = (event) => {
        if (event.pointerId !== down.pointerId) return;
        if (type !== "pointermove") listening.abort();
        handle(event, Math.abs(event.pageX - down.pageX), Math.abs(event.pageY - down.pageY));
      };
      document.addEventListener(type, ours, { signal: listening.signal });
    };
    listen("pointermove", (event, across, upright) => {
      if (!stroke && across > Math.max(SLACK, upright)) start();
      stroke?.follow(event);
    });
    // A browser reports no moves until a finger has gone some way, so a short stroke only ends.
    listen("pointerup", (event, across, upright) => {
      if (!stroke && upright <= Math.max(SLACK, across)) start();
      if (across > least) stroke?.follow(event);
      stroke?.end?.();
    });
    listen("pointercancel", () => stroke && amend(before));
    if (down.pointerType === "mouse") start();
  });
}
