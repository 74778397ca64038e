import type { Command } from '../../shared/api/commands';
import { commands } from './commands';

/**
 * On macOS, a shortcut that the page leaves alone goes on to the menu, and a text box gets its undo only from there.
 * So the menu keeps to the same rules as the keys.
 */
export function runMenuCommand(name: Command): void {
  const focused = document.activeElement;
  const isTyping = focused?.matches(':is([data-own-undo], [data-own-undo] *, [aria-modal] *):read-write');
  // oxlint-disable-next-line typescript/no-deprecated -- Nothing else reaches a text box's own history.
  if ((name === 'undo' || name === 'redo') && isTyping) document.execCommand(name);
  else if (name === 'close' || !document.querySelector('[aria-modal="true"]')) commands[name]();
}
