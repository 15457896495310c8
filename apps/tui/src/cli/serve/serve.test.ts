import { runCli, scratchFolder, startProgram } from '@parapet/testkit';
import { expect, it, onTestFinished } from 'vitest';

it('prints its address and set-up link, keeps its port and folder, and stops cleanly', async () => {
  const program = await startProgram();
  onTestFinished(() => program.stop());
  expect(program.setupLink).toMatch(new RegExp(`^http://localhost:${program.port}/setup#.`));

  const port = String(program.port);
  const samePort = await runCli(['serve', '--port', port, '--data', scratchFolder()]);
  const sameFolder = await runCli(['serve', '--port', '0', '--data', program.dataDir]);
  expect(samePort).toMatchObject({ status: 2, stderr: expect.stringContaining(port) });
  expect(sameFolder).toMatchObject({ status: 2, stderr: expect.stringContaining(program.dataDir) });
  expect(samePort.stderr + sameFolder.stderr).not.toMatch(/^\s+at /m);

  expect((await program.kill('SIGINT')).status).toBe(0);
});
