import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PRESET_NAMES } from '@vayl/memory';
import { expect, onTestFinished, test } from 'vitest';
import { memorySettings } from './memory.ts';

const slotsFrom = (setting: string) => memorySettings({ VAYL_SLOT_SCHEMA: setting }).slots;

function saved(content: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'vayl-slots-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'slots.json'), content);
  return join(folder, 'slots.json');
}

test.each(PRESET_NAMES)('the preset %s loads', (name) => {
  expect(slotsFrom(`preset:${name}`).all.length).toBeGreaterThan(5);
});

test('a slot schema saved on Windows loads', () => {
  const file = saved('\ufeff{"slots": [\r\n{"name": "Code Status", "aliases": ["resus"], "confirm": true}]}\r\n');
  expect(slotsFrom(file).find('RESUS')).toMatchObject({ name: 'code_status', confirm: 'review' });
});

test.each([
  ['{"slots": [{"name": "a", "confrim": true}]}', 'confrim'],
  ['{"slots": [{"name": "a"}, {"name": "b", "aliases": ["A"]}]}', 'names two slots'],
  ['{"slots": [', 'JSON'],
])('the slot schema %s is refused with the cause', (content, cause) => {
  expect(() => slotsFrom(saved(content))).toThrow(new RegExp(`^VAYL_SLOT_SCHEMA.*${cause}`, 's'));
});

test('a missing file or an unknown preset is refused', () => {
  expect(() => slotsFrom('no-such-file.json')).toThrow(/^VAYL_SLOT_SCHEMA.*no such file/);
  expect(() => slotsFrom('preset:legal')).toThrow(/^VAYL_SLOT_SCHEMA.*clinical/);
});
