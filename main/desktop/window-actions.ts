import type { BrowserWindow } from 'electron';
import type { WindowAction } from '../../shared/api/commands';
import { installCommand } from './install-command';
import { showNotices } from './notices';

/** The step of Electron's own menu roles. */
const zoomStep = 0.5;

export const windowActions: Readonly<Record<WindowAction, (window: BrowserWindow) => void>> = {
  'zoom-in': ({ webContents: page }) => page.setZoomLevel(page.getZoomLevel() + zoomStep),
  'zoom-out': ({ webContents: page }) => page.setZoomLevel(page.getZoomLevel() - zoomStep),
  'reset-zoom': ({ webContents: page }) => page.setZoomLevel(0),
  'toggle-full-screen': (window) => window.setFullScreen(!window.isFullScreen()),
  'show-licences': showNotices,
  'install-command': installCommand,
};
