import { parseNetwork } from '@vayl/runtime/address-guard';
import { type Environment, list, readVariables } from './variable.ts';

export const WEBHOOK_VARIABLES = {
  VAYL_WEBHOOK_ALLOWED_NETWORKS: list()
    .refine((networks) => networks.every(parseNetwork), 'must list networks, as in 10.0.0.0/8,127.0.0.1/32')
    .describe('List of private networks that webhooks may reach, as in `10.20.0.0/16`'),
};

export function webhookSettings(env: Environment) {
  const given = readVariables(env, WEBHOOK_VARIABLES);
  return {
    allowedNetworks: given.VAYL_WEBHOOK_ALLOWED_NETWORKS.map(parseNetwork).filter((network) => network !== null),
  };
}
