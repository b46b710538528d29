import { checkHosts, checkMetrics, checkProxyHops } from '../doctor/edge.ts';
import { type Finding, fail, warn } from '../doctor/finding.ts';
import { checkChat, checkEmbedder, checkLicense, checkRedis, checkSignIn } from '../doctor/services.ts';
import { checkSettings } from '../doctor/settings.ts';
import { checkStore } from '../doctor/store.ts';

export async function doctor(): Promise<void> {
  const { findings, sound } = checkSettings(process.env);
  const checks = [
    findings,
    run('database', sound.storage, checkStore),
    run('chat model', sound.chat, checkChat),
    run('embedder', sound.embedder, checkEmbedder),
    run('redis', sound.limits, checkRedis),
    run('oidc', sound.signIn, checkSignIn),
    run('licence', sound.license, (license) => checkLicense(license, Boolean(sound.signIn))),
    run('allowed hosts', sound.http, checkHosts),
    run('proxy hops', sound.http, checkProxyHops),
    run('metrics', sound.http, checkMetrics),
  ];
  let failures = 0;
  // They run together, and are shown in order as they end.
  for (const check of checks) {
    for (const { verdict, part, detail } of await check) {
      console.log(`${verdict.padEnd(4)}  ${part.padEnd(13)}  ${detail}`);
      if (verdict === 'FAIL') failures++;
    }
  }
  console.log(failures > 0 ? `\n${failures} to mend.` : '\nVayl can run with these settings.');
  process.exitCode = failures > 0 ? 1 : 0;
}

async function run<Group>(
  part: string,
  settings: Group | undefined,
  check: (settings: Group) => Finding | Finding[] | Promise<Finding | Finding[]>,
): Promise<Finding[]> {
  if (settings === undefined) return [warn(part, 'not checked: mend its settings first')];
  try {
    return [await check(settings)].flat();
  } catch (error) {
    return [fail(part, (error as Error).message)];
  }
}
