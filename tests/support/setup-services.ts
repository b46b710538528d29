import type { TestProject } from 'vitest/node';
import { startPostgres, startRedis } from './services.ts';
import { shareServer } from './setup.ts';

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const postgres = await startPostgres(['fsync=off', 'max_connections=200']);
  const redis = await startRedis();
  const stopServices = async (): Promise<void> => void (await Promise.all([postgres.stop(), redis.stop()]));
  try {
    const stopServer = await shareServer(project, postgres.url, { VAYL_REDIS_URL: redis.url, VAYL_EMBEDDER: 'local' });
    return () => stopServer().finally(stopServices);
  } catch (error) {
    await stopServices();
    throw error;
  }
}
