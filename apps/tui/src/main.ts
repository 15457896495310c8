import { runProgram } from './cli/program';

// Whoever reads the output may stop early, as `head` does. That is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// No top-level await: the chunks that load on demand import from this one, and would wait for ever.
void runProgram(process.argv.slice(2));
