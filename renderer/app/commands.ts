import { flushSync } from 'react-dom';
import { command, commandLabels, shortcuts, type Command } from '../../shared/api/commands';
import { templates } from '../../shared/project/templates';
import { searchBoxId } from '../components/search-box';
import { dropCrashDraft } from '../store/disk/crash-drafts';
import { isInModules, saveAll } from '../store/disk/unsaved';
import { catchUp } from '../store/edit/pause';
import {
  addFromTemplate,
  deleteSelected,
  duplicateSelected,
  renameSelected,
  reveal,
} from '../store/edit/schedules';
import { redo, undo } from '../store/edit/undo';
import { pathOfCode } from '../store/edit/values';
import { ask } from '../store/host';
import { guardingUnsaved, openExample, pickFolder } from '../store/session';
import { attempt, tell, useUi, type Panel } from '../store/ui';
import { usePalette } from '../store/views/palette';
import { selectedCode } from '../store/workspace/code-schedules';
import { focusRegion } from './regions';

const isMac = navigator.userAgent.includes('Mac');

export function togglePanel(panel: Panel): void {
  useUi.setState((state) => ({ panel: state.panel === panel ? null : panel }));
}

/** Only the schedule in the editor is acted on. One in code goes through its button, which may ask first. */
const onShownSchedule = (name: Command, inProject: () => void) => (): void => {
  if (useUi.getState().view !== 'schedules') {
    useUi.setState({ view: 'schedules' });
    tell('info', `Nothing has changed yet. Select the schedule, then choose “${commandLabels[name]}” again.`);
  } else if (selectedCode()) document.getElementById(name)?.click();
  else inProject();
};

export const commands: Readonly<Record<Command, () => void>> = {
  'open-folder': pickFolder,
  'open-example': openExample,
  save: () => attempt(saveAll()),
  close: () => guardingUnsaved(() => dropCrashDraft().then(() => ask('window.close', null))),
  undo,
  redo,
  'new-schedule': () => templates[0] && addFromTemplate(templates[0]),
  'duplicate-schedule': onShownSchedule('duplicate-schedule', duplicateSelected),
  'rename-schedule': () => {
    const code = selectedCode();
    if (code) reveal([...pathOfCode(code.key), 'name']);
    else if (!isInModules()) renameSelected();
  },
  'delete-schedule': onShownSchedule('delete-schedule', deleteSelected),
  search: () => {
    if (!document.getElementById(searchBoxId)) flushSync(() => useUi.setState({ view: 'schedules' }));
    document.getElementById(searchBoxId)?.focus();
  },
  'show-schedules': () => useUi.setState({ view: 'schedules' }),
  'show-calendar': () => useUi.setState({ view: 'calendar' }),
  'show-rings': () => useUi.setState({ view: 'rings' }),
  'show-freezes': () => useUi.setState({ view: 'freezes' }),
  'show-machines': () => useUi.setState({ view: 'machines' }),
  'show-modules': () => useUi.setState({ view: 'modules' }),
  'show-project': () => useUi.setState({ view: 'project' }),
  'show-export': () => useUi.setState({ view: 'export' }),
  'show-problems': () => togglePanel('problems'),
  'show-terraform': () => togglePanel('terraform'),
  'show-palette': () => {
    catchUp();
    usePalette.setState({ isOpen: true });
  },
};

export function keysOf(name: Command): string {
  return shortcuts[name] ? `${isMac ? 'Cmd' : 'Ctrl'}+${shortcuts[name]}` : '';
}

/** "Undo (Ctrl+Z)". */
export function withShortcut(label: string, name: Command): string {
  return shortcuts[name] ? `${label} (${keysOf(name)})` : label;
}

const otherKeys: Readonly<Record<string, Command>> = { Y: 'redo', 'Shift+P': 'show-palette' };

function commandOf(event: KeyboardEvent): Command | undefined {
  if (event.key === 'F2') return 'rename-schedule';
  if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey) return undefined;
  const keys = `${event.shiftKey ? 'Shift+' : ''}${event.key.toUpperCase()}`;
  return otherKeys[keys] ?? command.options.find((name) => shortcuts[name] === keys);
}

export function handleShortcut(event: KeyboardEvent): void {
  const name = commandOf(event);
  const inside = (selector: string): boolean =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (inside('[aria-modal]')) return;
  if (event.key === 'F6') {
    event.preventDefault();
    focusRegion(event.shiftKey ? -1 : 1);
  }
  if (!name) return;
  // Text that is not part of the project keeps the browser's own undo.
  if ((name === 'undo' || name === 'redo') && inside('[data-own-undo]')) return;
  event.preventDefault();
  // A held key would add one schedule after another.
  if (!event.repeat || name === 'undo' || name === 'redo') commands[name]();
}
