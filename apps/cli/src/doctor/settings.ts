import { closest, distance } from 'fastest-levenshtein';
import { SETTING_GROUPS, type Settings } from '../settings/index.ts';
import { SETTING_SECTIONS } from '../settings/sections.ts';
import type { Environment } from '../settings/variable.ts';
import { type Finding, fail, ok, warn } from './finding.ts';

/** Read by clients and by the Compose file, so at home in the same environment. */
const NEIGHBOURS = ['VAYL_API_KEY', 'VAYL_URL', 'VAYL_DOMAIN', 'VAYL_DB_PASSWORD'];
const SLIP = 2;

/** Every bad setting, and the groups that have none. */
export function checkSettings(env: Environment): { findings: Finding[]; sound: Partial<Settings> } {
  const faults = new Map<string, string>();
  const sound = Object.entries(SETTING_GROUPS).flatMap(([group, read]) => {
    // A group stops at its first fault, so it is read again without the settings already blamed.
    for (const rest = { ...env }, blamed = new Set<string>(); ;) {
      try {
        const settings = read(rest);
        return blamed.size === 0 ? [[group, settings]] : [];
      } catch (error) {
        const known = blamed.size;
        for (const fault of (error as Error).message.split(/\n(?=[A-Z]+_[A-Z_]+ )/)) {
          const [name = ''] = fault.split(' ', 1);
          if (!faults.has(name)) faults.set(name, fault);
          blamed.add(name);
          delete rest[name];
        }
        if (blamed.size === known) return [];
      }
    }
  });
  const findings = [...[...faults.values()].map((fault) => fail('settings', fault)), ...unknownNames(env)];
  return { findings: findings.length > 0 ? findings : [ok('settings', 'all valid')], sound: Object.fromEntries(sound) };
}

function unknownNames(env: Environment): Finding[] {
  const known = [...SETTING_SECTIONS.flatMap(({ variables }) => Object.keys(variables)), ...NEIGHBOURS];
  return Object.keys(env)
    .filter((name) => /^vayl_/i.test(name) && env[name] && !known.includes(name))
    .map((name) => {
      const upper = name.toUpperCase();
      const meant = known.find((other) => `VAYL_${other}` === upper) ?? closest(upper, known);
      return distance(upper, meant) <= SLIP || upper.endsWith(meant)
        ? fail('settings', `${name} is not a setting, so it has no effect. Rename it to ${meant}.`)
        : warn('settings', `${name} is not a setting, so it has no effect. Check its name, or unset it.`);
    });
}
