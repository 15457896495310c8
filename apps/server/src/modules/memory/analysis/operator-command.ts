import { createReadStream } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { messageOf, pluralise, type AnalysisStep } from '@parapet/core';
import { Config } from '../../../platform/config/config';
import type { Scope } from '../../../platform/database/scope';
import { stagingFolder } from '../../../platform/event-store/event-writer';
import { MemorySettings } from '../memory-settings';
import type { DumpRow } from '../memory.entity';
import { Attachments } from '../volatility/attachments';
import { runInShell } from './run-in-shell';

const name = "The operator's command";
const OUTPUT = /\.jsonl?$/i;
// The server's own variables hold its secrets.
const PASSED_ON =
  /^(?:PATH|PATHEXT|HOME|USER|LANG|LC_\w+|TZ|TMPDIR|TE?MP|SYSTEMROOT|USERPROFILE)$/i;

/** Runs what the operator has named on a dump, and attaches the JSON files that it leaves. */
@Injectable()
export class OperatorCommand {
  readonly isSet: boolean;
  /** Stands until it has run, so that a dump is not called clean meanwhile. */
  readonly unfinished: AnalysisStep = {
    name,
    outcome: 'partial',
    detail: 'It is still running, or was cancelled',
  };

  constructor(
    private readonly settings: MemorySettings,
    private readonly attachments: Attachments,
    private readonly config: Config,
  ) {
    this.isSet = settings.command !== undefined;
  }

  async run(scope: Scope, dump: DumpRow, path: string, signal: AbortSignal): Promise<AnalysisStep> {
    const { command = '', commandTimeLimit: timeLimit } = this.settings;
    const cwd = join(stagingFolder(this.config), `command-${dump.id}`);
    // Nothing that a user wrote becomes part of the command.
    const env = {
      ...Object.fromEntries(Object.entries(this.config.env).filter(([key]) => PASSED_ON.test(key))),
      DUMP: path,
      DUMP_FORMAT: dump.format ?? '',
      DUMP_SYSTEM: dump.operatingSystem ?? '',
    };
    await mkdir(cwd, { recursive: true, mode: 0o700 });
    try {
      const failure = await runInShell(command, { cwd, env, timeLimit, signal }).catch(messageOf);
      signal.throwIfAborted();
      const { attached, problems } = await this.attachAll(scope, dump.id, cwd, signal);
      const said = [failure, `${pluralise(attached, 'file')} attached`, ...problems];
      const detail = said.filter(Boolean).join('. ');
      // Success with no file is how a command passes over a dump that is not for it.
      if (!failure && problems.length === 0) return { name, outcome: 'finished', detail };
      return { name, outcome: attached > 0 ? 'partial' : 'failed', detail };
    } finally {
      await rm(cwd, { recursive: true, force: true });
    }
  }

  private async attachAll(
    scope: Scope,
    dumpId: string,
    folder: string,
    signal: AbortSignal,
  ): Promise<{ attached: number; problems: string[] }> {
    const entries = await readdir(folder, { withFileTypes: true });
    const outputs = entries.filter((entry) => entry.isFile() && OUTPUT.test(entry.name));
    const problems: string[] = [];
    for (const output of outputs) {
      const file = { name: output.name, bytes: createReadStream(join(folder, output.name)) };
      await this.attachments.bring(scope, dumpId, file, signal).catch((error: unknown) => {
        file.bytes.destroy();
        signal.throwIfAborted();
        problems.push(messageOf(error));
      });
    }
    return { attached: outputs.length - problems.length, problems };
  }
}
