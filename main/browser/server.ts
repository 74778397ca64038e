import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { limits } from '../../shared/support/limits';
import type { Instant } from '../../shared/time/calendar';
import { Host } from '../host/host';
import { pageFile } from '../host/page';

export interface ServerOptions {
  readonly folder: string;
  readonly home: string;
  readonly pageFolder: string;
  readonly port: number;
  readonly fixedNow: Instant | null;
}

export interface Designer {
  readonly url: string;
  readonly close: () => Promise<void>;
}

// A save carries the old text and the new, both escaped.
const largestRequest = 5 * limits.fileBytes;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${reason}\n`);
}

/** Another site can make a browser call this port, but cannot give it our Host, our Origin or the token. */
function objection({ headers, socket }: IncomingMessage, url: URL, token: string): string | null {
  const ownHosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${socket.localPort}`);
  if (!ownHosts.includes(headers.host ?? '')) return 'Foreign Host.';
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) return 'Foreign Origin.';
  // The page's scripts and styles are the same for everyone, and a browser asks for them without the token.
  if (url.pathname.startsWith('/assets/')) return null;
  const given = url.searchParams.get('token') ?? '';
  return timingSafeEqual(digest(given), digest(token))
    ? null
    : 'Open the whole URL that patchwindow printed, with its token.';
}

/** Serves the designer for one folder, on loopback only. */
export async function serveDesigner({
  folder,
  home,
  pageFolder,
  port,
  fixedNow,
}: ServerOptions): Promise<Designer> {
  const token = randomBytes(24).toString('base64url');
  const listeners = new Set<ServerResponse>();
  const host = new Host({
    home,
    fixedNow,
    desktop: null,
    emit: (event) => listeners.forEach((listener) => listener.write(`data: ${JSON.stringify(event)}\n\n`)),
  });
  await host.openFolder(folder);

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', 'http://127.0.0.1');
    const reason = objection(request, url, token);
    if (reason) return refuse(response, 403, reason);
    if (request.method === 'POST' && url.pathname === '/api') {
      if (!(Number(request.headers['content-length']) <= largestRequest))
        return refuse(response, 413, 'Too large.');
      const reply = await host.handle(await json(request));
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
    } else if (url.pathname === '/events') {
      response
        .writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' })
        .flushHeaders();
      listeners.add(response);
      response.on('close', () => listeners.delete(response));
    } else {
      const file = await pageFile(pageFolder, url.pathname);
      if (!file) return refuse(response, 404, 'Not found.');
      response.writeHead(200, file.headers).end(file.body);
    }
  }

  const server = createServer((request, response) => {
    respond(request, response).catch(() => refuse(response, 400, 'Malformed request.'));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address();
  return {
    url: `http://127.0.0.1:${typeof address === 'object' ? address?.port : port}/?token=${token}`,
    close: async () => {
      server.close();
      server.closeAllConnections();
      await host.close();
    },
  };
}
