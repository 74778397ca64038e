import { dialog, type BrowserWindow } from 'electron';

/** Share saves through Electron's own dialog, which remembers its folder but has a URL for a title, and fails in silence. */
export function watchDownloads(window: BrowserWindow): void {
  window.webContents.session.on('will-download', (_event, file) => {
    file.setSaveDialogOptions({ title: `Save ${file.getFilename()}` });
    file.once('done', (_done, state) => {
      if (state !== 'interrupted' || window.isDestroyed()) return;
      void dialog.showMessageBox(window, {
        type: 'error',
        message: `${file.getFilename()} was not saved.`,
        detail: `${file.getSavePath()} could not be written. Try again, and choose another folder.`,
      });
    });
  });
}
