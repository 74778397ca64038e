import { useWorkingCopy } from '../store/workspace/working-copy';

// The second half of a double click, or a bouncing Enter, is aimed at what was there before the first. After a
// deletion the same button stands for the next row, and after a dialog has opened, another button is in its place.

const controls =
  'button, a, label, select, input:is([type=checkbox], [type=radio]), [role^=menuitem], [role=option]';
const toggles = 'label, input, [aria-pressed]';
/** As long as the systems give a double click. */
const doubleMs = 500;

interface Press {
  readonly target: EventTarget | null;
  readonly step: unknown;
}

const controlAt = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest(controls) : null;

function pressOf(event: Event): Press {
  return { target: controlAt(event) ?? event.target, step: useWorkingCopy.getState().past.at(-1) };
}

/** Next, Undo and a toggle are meant to be pressed again and again. They stay where they are, and add no step. */
function mayRepeat(first: Press, event: Event): boolean {
  const control = controlAt(event);
  if (first.target !== (control ?? event.target)) return false;
  const { past, future } = useWorkingCopy.getState();
  const hasAddedStep = past.at(-1) !== first.step && future.length === 0;
  return !hasAddedStep || !control || control.matches(toggles);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Keeps a double click, and an Enter that is pressed twice or held, from acting twice. */
export function dropSecondPresses(): void {
  let click: Press | undefined;
  let isSecondClick = false;
  window.addEventListener(
    'mousedown',
    (event) => {
      if (event.detail <= 1) click = pressOf(event);
      isSecondClick = event.detail > 1 && click !== undefined && !mayRepeat(click, event);
      if (isSecondClick) drop(event);
    },
    true,
  );
  window.addEventListener('click', (event) => isSecondClick && event.detail > 1 && drop(event), true);

  let key: (Press & { readonly name: string; readonly at: number }) | undefined;
  window.addEventListener('pointerdown', () => (key = undefined), true);
  window.addEventListener(
    'keydown',
    (event) => {
      const isPress = event.key === 'Enter' || (event.key === ' ' && controlAt(event) !== null);
      const isSecond = key?.name === event.key && (event.repeat || event.timeStamp - key.at < doubleMs);
      if (key && isSecond && !mayRepeat(key, event)) drop(event);
      else key = isPress ? { ...pressOf(event), name: event.key, at: event.timeStamp } : undefined;
    },
    true,
  );
}
