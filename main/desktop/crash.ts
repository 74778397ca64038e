import { dialog, type BrowserWindow } from 'electron';

const shortestLifeMs = 30_000;

/** The new page offers the crash draft of the old. One that crashes again soon waits for the user, so there is no loop. */
export function reloadAfterCrash(window: BrowserWindow, onCrash: () => void): void {
  let lastCrash = -Infinity;
  const recover = async (reason: string): Promise<void> => {
    const isRepeated = Date.now() - lastCrash < shortestLifeMs;
    lastCrash = Date.now();
    if (isRepeated) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'error',
        message: 'The Patchwindow window has crashed again.',
        detail: `You can restore your unsaved changes when you reload, or when you next open this folder. The system gave the reason "${reason}".`,
        buttons: ['Reload', 'Close'],
        cancelId: 1,
      });
      if (response === 1) return window.close();
    }
    if (!window.isDestroyed()) window.webContents.reload();
  };
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return;
    onCrash();
    // Chromium is still clearing up after the old process while this event is handled.
    setImmediate(() => void recover(reason));
  });
}
