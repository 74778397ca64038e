import { contextBridge, ipcRenderer } from 'electron';
import { channels, type Bridge } from '../../shared/api/bridge';

// The page gets these two functions, and never ipcRenderer or its event object.
const bridge: Bridge = {
  send: (request) => ipcRenderer.invoke(channels.request, request),
  listen: (listener) => void ipcRenderer.on(channels.event, (_event, payload: unknown) => listener(payload)),
};

contextBridge.exposeInMainWorld('patchwindow', bridge);
