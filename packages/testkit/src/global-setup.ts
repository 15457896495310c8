import { build } from 'rolldown';
import { programBundle } from '../../../scripts/bundle';
import { startPostgres } from './postgres-cluster';
import { TEST_WORKER_FILE, TEST_WORKER_FOLDER } from './worker-file';

/** Runs once before all suites. */
export default async function setUp(): Promise<() => void> {
  await build({
    ...programBundle,
    input: { [TEST_WORKER_FILE.replace('.js', '')]: programBundle.input.worker },
    output: { ...programBundle.output, dir: TEST_WORKER_FOLDER },
  });
  const postgres = await startPostgres();
  if (postgres) process.env.PARAPET_TEST_POSTGRES = postgres.url;
  return () => postgres?.stop();
}
