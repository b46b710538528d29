import { expect, test } from 'vitest';
import { openCheckpoint, sha256, signCheckpoint, signerOf } from './index.ts';

// RFC 8032, section 7.1, test 1.
const signer = signerOf(Buffer.from('9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60', 'hex'));
const checkpoint = { origin: 'vayl/clinic', size: 42, root: sha256(Buffer.from('root')) };
const note = signCheckpoint(checkpoint, signer);

test('a seed gives the standard Ed25519 public key', () => {
  expect(signer.publicKey.toString('hex')).toBe('d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a');
});

test.each([
  ['as it was signed', note],
  ['without its final newline', note.trim()],
  ['as Windows saves it', `\uFEFF${note.replaceAll('\n', '\r\n')}`],
  ['as a terminal pads it', note.replaceAll('\n', '  \n')],
  ["with a witness's signature added", `${note}— witness.example AAAAAAAA\n`],
])('a checkpoint opens %s', (_, text) => {
  expect(openCheckpoint(text, signer)).toEqual(checkpoint);
});

test.each([
  ['another size', note.replace('\n42\n', '\n41\n')],
  ['another origin', note.replaceAll('clinic', 'bank')],
  ['no signature', note.slice(0, note.indexOf('—'))],
  ["another key's signature", signCheckpoint(checkpoint, signerOf(Buffer.alloc(32)))],
])('a checkpoint with %s does not open', (_, text) => {
  expect(openCheckpoint(text, signer)).toBeNull();
});
