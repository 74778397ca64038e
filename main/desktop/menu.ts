import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import { shortcuts, type Command } from '../../shared/api/commands';
import type { HostEvent } from '../../shared/api/operations';
import { installCommand } from './install-command';
import { showNotices } from './notices';

const separator: MenuItemConstructorOptions = { type: 'separator' };

export function showMenu(
  window: BrowserWindow,
  recent: readonly string[],
  emit: (event: HostEvent) => void,
): void {
  const isMac = process.platform === 'darwin';
  const item = (label: string, command: Command): MenuItemConstructorOptions => ({
    id: command,
    label,
    accelerator: shortcuts[command] && `CmdOrCtrl+${shortcuts[command]}`,
    // The page handles the keys, as it must in a browser. macOS ignores this, and sends those that the page leaves.
    registerAccelerator: false,
    click: (_item, focused) => {
      // On macOS, the window with the licences has this menu too.
      if ((focused ?? window) === window) emit({ type: 'command', command });
    },
  });
  const recentItems = recent.map((path) => ({
    label: path.replaceAll('&', '&&'),
    click: () => emit({ type: 'open-recent', path }),
  }));

  const template: MenuItemConstructorOptions[] = [
    {
      label: '&File',
      submenu: [
        item('Open Folder…', 'open-folder'),
        { id: 'recent', label: 'Open Recent', enabled: recent.length > 0, submenu: recentItems },
        item('Open the Example Project', 'open-example'),
        separator,
        item('Save', 'save'),
        item('Export…', 'show-export'),
        separator,
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        item('Undo', 'undo'),
        item('Redo', 'redo'),
        separator,
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
        separator,
        item('Search', 'search'),
      ],
    },
    {
      label: '&Schedule',
      submenu: [
        item('New Schedule', 'new-schedule'),
        item('Duplicate Schedule', 'duplicate-schedule'),
        item('Rename Schedule', 'rename-schedule'),
        item('Delete Schedule', 'delete-schedule'),
      ],
    },
    {
      label: '&View',
      submenu: [
        item('Command Palette…', 'show-palette'),
        separator,
        item('Schedules', 'show-schedules'),
        item('Calendar', 'show-calendar'),
        item('Rings', 'show-rings'),
        item('Freezes', 'show-freezes'),
        item('Machines', 'show-machines'),
        item('Project', 'show-project'),
        item('Modules', 'show-modules'),
        separator,
        item('Problems Panel', 'show-problems'),
        item('Terraform Panel', 'show-terraform'),
        separator,
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { role: 'togglefullscreen' },
      ],
    },
    {
      role: 'help',
      label: '&Help',
      submenu: [
        {
          id: 'install-command',
          label: 'Install the patchwindow Command…',
          click: () => installCommand(window),
        },
        { id: 'notices', label: 'Licences', click: showNotices },
      ],
    },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template, { role: 'windowMenu' }] : template),
  );
}
