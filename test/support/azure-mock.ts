import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join, posix } from 'node:path';
import { text } from 'node:stream/consumers';
import { answerTo, isMachineAssignment, isRunbookLink } from './azure-answers';
import { refusalOf } from './azure-refusals';
import { subscription } from './projects';

// A stand-in for Azure Resource Manager on loopback: it stores what is PUT, and answers and refuses as Azure is
// known to. It shows what the provider sends and when it sees a change, not all that Azure accepts or does.

const guid = (digit) => `00000000-0000-0000-0000-00000000000${digit}`;
const base64 = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const failure = (status, code, message) => [status, { error: { code, message } }];

function signIn(path, address) {
  if (path === '/metadata/endpoints') {
    const authentication = {
      loginEndpoint: address,
      audiences: [address],
      tenant: 'common',
      identityProvider: 'AAD',
    };
    const suffixes = { keyVaultDns: 'vault.localhost', storage: 'storage.localhost' };
    return [
      200,
      {
        name: 'AzureCloud',
        resourceManager: address,
        microsoftGraphResourceId: address,
        authentication,
        suffixes,
      },
    ];
  }
  const token = `${base64({ alg: 'none' })}.${base64({ tid: guid(2), appid: guid(3), oid: guid(4) })}.x`;
  return path.endsWith('/token')
    ? [200, { token_type: 'Bearer', expires_in: 3600, access_token: token }]
    : undefined;
}

function put({ store, sent, quirks, clock }, id, body) {
  const key = id.toLowerCase();
  const refusal = refusalOf(key, body.properties ?? {}, store, Date.now() + clock.aheadMs);
  if (refusal) return failure(400, 'BadRequest', refusal);
  if (isRunbookLink(key) && sent.has(key))
    return failure(409, 'Conflict', 'A link cannot be changed, and its ID stays taken once it is deleted.');
  sent.set(key, body);
  store.set(key, answerTo(id, body, quirks));
  return [/\/((job)?schedules|eventsubscriptions)\//.test(key) ? 201 : 200, store.get(key)];
}

const keysBelow = (store, parent) => [...store.keys()].filter((key) => key.startsWith(`${parent}/`));

function remove(store, key) {
  for (const child of keysBelow(store, key)) store.delete(child);
  return store.delete(key) ? [200, {}] : [204];
}

function get({ store, quirks }, key) {
  if (store.has(key)) return [200, store.get(key)];
  const hasAnother = isMachineAssignment(key) && keysBelow(store, posix.dirname(key)).length > 0;
  return hasAnother && quirks.has('second-assignment')
    ? failure(400, 'BadRequest', 'The machine has no assignment of that name.')
    : failure(404, 'ResourceNotFound', key);
}

function manage(cloud, method, id, query, body) {
  const { store, sent } = cloud;
  const key = id.toLowerCase();
  const parent = posix.dirname(key);
  if (method === 'PUT') return put(cloud, id, body);
  if (method === 'DELETE') return remove(store, key);
  if (key.endsWith('/validate')) return [200, { properties: { provisioningState: 'Succeeded' } }];
  if (key.endsWith('/exporttemplate')) return [200, { template: store.get(parent).properties.template }];
  if (key === '/operation') return [200, { status: 'Succeeded' }];
  if (key.endsWith('/getfullurl')) {
    const { endpointUrl } = sent.get(parent).properties.destination.properties;
    return endpointUrl ? [200, { endpointUrl }] : failure(400, 'InvalidRequest', 'It is not a webhook.');
  }
  if (key.endsWith('/providers')) return [200, { value: [] }];
  if (key.endsWith('/jobschedules')) {
    const isAskedFor = ({ properties }) =>
      query.get('$filter').includes(`schedule/name eq '${properties.schedule.name}'`);
    const links = keysBelow(store, key).map((link) => store.get(link));
    return [200, { value: links.filter(isAskedFor) }];
  }
  return get(cloud, key);
}

/**
 * `store` is what Azure holds, by lower-case ID, and a test may edit it as the portal would. `quirks` takes two
 * faults that Azure may have mended: 'reboot' answers Never with NeverReboot and Always with AlwaysReboot, and
 * 'second-assignment' answers 400, not 404, for an assignment that a machine with another one lacks.
 */
export async function startAzureMock(folder) {
  const [keyFile, certificateFile] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=mock -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', certificateFile], {
    stdio: 'ignore',
  });

  const cloud = { store: new Map(), sent: new Map(), quirks: new Set(), clock: { aheadMs: 0 } };
  const writes = [];
  put(cloud, `/subscriptions/${subscription}/resourceGroups/rg-patching`, { location: 'westeurope' });
  const server = createServer(
    { key: readFileSync(keyFile), cert: readFileSync(certificateFile) },
    (incoming, response) => {
      const [rawPath, query] = incoming.url.split('?');
      const id = decodeURIComponent(rawPath).replace(/\/+/g, '/').replace(/\/$/, '');
      void text(incoming).then((content) => {
        const { method } = incoming;
        const body = method === 'PUT' ? JSON.parse(content) : undefined;
        if (method === 'PUT' || method === 'DELETE') writes.push({ method, id, body });
        const [status, reply] =
          signIn(id, `https://${incoming.headers.host}`) ??
          manage(cloud, method, id, new URLSearchParams(query), body);
        // With no operation to ask about, the provider waits ten seconds for each of these.
        const operation = method === 'PUT' &&
          id.includes('/Microsoft.EventGrid/') && {
            'azure-asyncoperation': `https://${incoming.headers.host}/operation`,
            'retry-after': '0',
          };
        return response
          .writeHead(status, { 'content-type': 'application/json', ...operation })
          .end(JSON.stringify(reply));
      });
    },
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    store: cloud.store,
    quirks: cloud.quirks,
    clock: cloud.clock,
    writes,
    close: () => server.close().closeAllConnections(),
    env: {
      SSL_CERT_FILE: certificateFile,
      ARM_METADATA_HOSTNAME: `127.0.0.1:${server.address().port}`,
      ARM_SUBSCRIPTION_ID: subscription,
      ARM_TENANT_ID: guid(2),
      ARM_CLIENT_ID: guid(3),
      ARM_CLIENT_SECRET: 'mock',
      ARM_USE_MSI: 'false',
      ARM_USE_CLI: 'false',
      ARM_USE_OIDC: 'false',
      ARM_RESOURCE_PROVIDER_REGISTRATIONS: 'none',
    },
  };
}
