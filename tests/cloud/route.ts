import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A route to a service that can stop carrying bytes without closing anything, or lead new connections elsewhere. */
export async function route(target: string) {
  const sockets: Socket[] = [];
  const state = { hung: false, url: '', target };
  const relay = createServer((near) => {
    const far = connect(Number(new URL(state.target).port), '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.push(from);
      from.on('data', (bytes) => state.hung || to.write(bytes));
      from.on('error', () => {}).on('close', () => to.destroy());
    }
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  state.url = Object.assign(new URL(target), { port: (relay.address() as AddressInfo).port }).href;
  return state;
}
