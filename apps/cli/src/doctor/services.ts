import { createChatModel, type Health } from '@vayl/models';
import { createWindows, openLicense, reachProvider } from '@vayl/runtime';
import { pino } from 'pino';
import { createEmbedder } from '../open-runtime.ts';
import type { Settings } from '../settings/index.ts';
import { advised, type Finding, fail, ok, warn } from './finding.ts';

const judged = (part: string, health: Health, advice: string): Finding =>
  health.ok ? ok(part, health.detail) : fail(part, advised(health.detail, advice));

export async function checkChat(chat: Settings['chat']): Promise<Finding> {
  if (!chat) return ok('chat model', 'none: the built-in reader is used');
  const prefix = chat.provider.toUpperCase();
  const advice = `Check ${prefix}_API_KEY, ${prefix}_BASE_URL and ${prefix}_MODEL, or unset LLM_PROVIDER.`;
  return judged('chat model', await createChatModel(chat).health(), advice);
}

export async function checkEmbedder(settings: Settings['embedder']): Promise<Finding> {
  const embedder = createEmbedder(settings);
  if (!embedder) return ok('embedder', 'none: recall works by keyword only');
  const health = await embedder.health().finally(() => embedder.close());
  if (settings.kind !== 'local')
    return judged('embedder', health, 'Check EMBED_BASE_URL, EMBED_API_KEY and EMBED_MODEL.');
  return health.detail.includes('not downloaded')
    ? warn('embedder', advised(health.detail, 'A server fetches it when it starts, from HF_ENDPOINT if that is set.'))
    : judged('embedder', health, `Remove ${settings.folder} to fetch it afresh, or set VAYL_EMBEDDER=none.`);
}

export async function checkRedis({ redisUrl }: Settings['limits']): Promise<Finding> {
  const windows = createWindows(redisUrl, pino({ enabled: false }));
  const health = await windows.health().finally(windows.close);
  return judged('redis', health, 'Check VAYL_REDIS_URL and that Redis is running, or unset it for a single server.');
}

export async function checkSignIn(signIn: Settings['signIn']): Promise<Finding | Finding[]> {
  if (!signIn) return ok('oidc', 'off: API keys only');
  try {
    await reachProvider(signIn);
  } catch (error) {
    return fail(
      'oidc',
      advised((error as Error).message, 'Check VAYL_OIDC_ISSUER, and VAYL_OIDC_JWKS_URL if it is set.'),
    );
  }
  if (signIn.roleMap.size === 0 && !signIn.defaultRole) {
    return fail('oidc', 'No token gets a role, so all are refused. Set VAYL_OIDC_ROLE_MAP or VAYL_OIDC_DEFAULT_ROLE.');
  }
  const reached = ok('oidc', `fetched the keys of ${signIn.issuer}`);
  const unscoped =
    "Whoever signs in reaches every user's memory in the tenant. Set VAYL_OIDC_SCOPE_CLAIM, to sub for a memory each.";
  return signIn.scopeClaim ? reached : [reached, warn('oidc', unscoped)];
}

export async function checkLicense(license: Settings['license'], signsIn: boolean): Promise<Finding> {
  const { edition, problem, features } = (await openLicense(license))(Date.now());
  if (problem) return fail('licence', advised(problem, 'Set VAYL_LICENSE to a current licence from the vendor.'));
  return signsIn && !features.includes('sso')
    ? fail(
        'licence',
        'It does not grant sso, so tokens are refused. Get one that does, or unset the VAYL_OIDC_ settings.',
      )
    : ok('licence', edition);
}
