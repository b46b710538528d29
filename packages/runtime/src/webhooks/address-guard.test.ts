import { expect, test } from 'vitest';
import { mayConnect, parseNetwork } from './address-guard.ts';

const NOT_PUBLIC = [
  ...['127.0.0.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1', '198.18.0.1'],
  ...['224.0.0.1', '255.255.255.255', '::1', '::', 'fe80::1', 'fd00::1', 'ff02::1'],
  ...['::ffff:127.0.0.1', '::ffff:a00:1', '::7f00:1', '64:ff9b::a00:1', '2002:a00:1::1'],
];

test.each(NOT_PUBLIC)('%s is refused', (address) => {
  expect(mayConnect(address, 'https:', [])).toBe(false);
});

test.each(['93.184.215.14', '2a00:1450::1'])('%s is reached over TLS only', (address) => {
  expect(mayConnect(address, 'https:', [])).toBe(true);
  expect(mayConnect(address, 'http:', [])).toBe(false);
});

test('an allowed network opens its own addresses and no others', () => {
  const allowed = ['10.1.0.0/16', 'not a network'].map(parseNetwork).filter((network) => network !== null);
  const reachable = ['10.1.2.3', '::ffff:10.1.2.3', '10.2.0.1', '::1'].map((ip) => mayConnect(ip, 'http:', allowed));
  expect(reachable).toEqual([true, true, false, false]);
});
