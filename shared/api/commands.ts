import { z } from 'zod';

export const command = z.enum([
  'open-folder',
  'open-example',
  'save',
  'close',
  'undo',
  'redo',
  'new-schedule',
  'duplicate-schedule',
  'rename-schedule',
  'delete-schedule',
  'search',
  'show-schedules',
  'show-calendar',
  'show-rings',
  'show-freezes',
  'show-machines',
  'show-modules',
  'show-project',
  'show-export',
  'show-problems',
  'show-terraform',
  'show-palette',
]);
export type Command = z.infer<typeof command>;

export const commandLabels: Readonly<Record<Command, string>> = {
  'open-folder': 'Open a folder…',
  'open-example': 'Open the example',
  save: 'Save',
  close: 'Close the window',
  undo: 'Undo',
  redo: 'Redo',
  'new-schedule': 'New schedule',
  'duplicate-schedule': 'Duplicate the schedule',
  'rename-schedule': 'Rename the schedule',
  'delete-schedule': 'Delete the schedule',
  search: 'Search',
  'show-schedules': 'Schedules',
  'show-calendar': 'Calendar',
  'show-rings': 'Rings',
  'show-freezes': 'Freezes',
  'show-machines': 'Machines',
  'show-modules': 'Modules',
  'show-project': 'Project',
  'show-export': 'Export…',
  'show-problems': 'Problems',
  'show-terraform': 'Terraform',
  'show-palette': 'Command palette…',
};

/** What the desktop app does to its own window. A browser has its own controls for these. */
export const windowAction = z.enum([
  'zoom-in',
  'zoom-out',
  'reset-zoom',
  'toggle-full-screen',
  'show-licences',
  'install-command',
]);
export type WindowAction = z.infer<typeof windowAction>;

export const windowActionLabels: Readonly<Record<WindowAction, string>> = {
  'zoom-in': 'Zoom in',
  'zoom-out': 'Zoom out',
  'reset-zoom': 'Reset the zoom to actual size',
  'toggle-full-screen': 'Toggle full screen',
  'show-licences': 'Licences',
  'install-command': 'Install the patchwindow command…',
};

/** Keys held with Ctrl, or Cmd on macOS. The page listens for them, and on macOS the menu gets those that it leaves. */
export const shortcuts: Readonly<Partial<Record<Command, string>>> = {
  'open-folder': 'O',
  save: 'S',
  undo: 'Z',
  redo: 'Shift+Z',
  'new-schedule': 'N',
  'duplicate-schedule': 'D',
  search: 'F',
  'show-schedules': '1',
  'show-project': '2',
  'show-modules': '3',
  'show-calendar': '4',
  'show-rings': '5',
  'show-freezes': '6',
  'show-machines': '7',
  'show-export': 'E',
  'show-problems': 'Shift+M',
  'show-terraform': 'J',
  'show-palette': 'K',
};
