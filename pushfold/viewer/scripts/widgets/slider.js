// A slider that a scrolling swipe leaves alone. Browsers move their own as soon as it is touched,
// so that one takes only the keyboard, and the element round it takes the pointer.

import { byId } from "widgets/dom.js";
import { onStroke } from "widgets/strokes.js";

const THUMB = 16; // px

/** `begin()` is called once for each slide or key, and returns what to do with each value. */
export function makeSlider(id, begin) {
  const slider = byId(id);
  slider.oninput = () => begin()(Number(slider.value));
  slider.parentElement.onclick = () => slider.focus({ preventScroll: true });
  const beginSlide = () => {
    const slideTo = begin();
    const follow = ({ clientX }) => {
      const { left, width } = slider.getBoundingClientRect();
      const share = (clientX - left - THUMB / 2) / (width - THUMB);
      slideTo(Math.round(Math.min(1, Math.max(0, share)) * slider.max));
    };
    return { follow };
  };
  onStroke(slider.parentElement, beginSlide, 0);
}
