import { UserError } from '../../../shared/support/user-error';

// The palette presses the page's own controls, so an action is written once, and a new button needs no entry.

export const regionOf = { view: 'main', panel: '.bottom-content' } as const;
const pressable = 'button, [role=menuitem], [role=switch], input[type=checkbox]';
const mostWaitMs = 5000;

export function nameOf(control: HTMLElement): string {
  const labelled = control instanceof HTMLInputElement ? control.labels?.[0] : control;
  const text = control.getAttribute('aria-label') ?? labelled?.innerText ?? '';
  return text.replace(/\s+/g, ' ').trim();
}

/** The card, row or section that tells a control from others of its name. */
export function placeOf(control: HTMLElement): string {
  const row = control.closest('.problem')?.querySelector('strong')?.textContent;
  return row ?? control.parentElement?.closest('[aria-label]')?.getAttribute('aria-label') ?? '';
}

export function controlsIn(regions: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(`:is(${regions}) :is(${pressable})`)].filter(
    (control) => control.checkVisibility() && !control.matches(':disabled, [aria-disabled=true]'),
  );
}

export function press(control: HTMLElement): void {
  control.focus();
  control.click();
}

/** Presses a control and then an item of its menu, each as soon as it shows. A name may go on after the words given. */
export async function pressInTurn(region: string, names: readonly string[]): Promise<void> {
  for (const [step, name] of names.entries()) {
    const until = performance.now() + mostWaitMs;
    let control: HTMLElement | undefined;
    while (!control) {
      await new Promise(requestAnimationFrame);
      const shown = controlsIn(step === 0 ? region : '[role=menu]');
      control =
        shown.find((each) => nameOf(each) === name) ?? shown.find((each) => nameOf(each).startsWith(name));
      if (!control && performance.now() > until)
        throw new UserError(`"${name}" is not available in this view now.`);
    }
    press(control);
  }
}
