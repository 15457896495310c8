import { api } from '@parapet/core';
import { scratchFolder } from '@parapet/testkit/scratch';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { render } from 'ink-testing-library';
import { setImmediate } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { createElement } from 'react';
import { expect, onTestFinished, vi } from 'vitest';
import { TerminalContext } from '../ui/terminal-context';
import { Console } from './console';

const QUICK = { firstAttemptMs: 0, retryMs: 100 };

export function open(client, props = {}) {
  vi.stubEnv('XDG_STATE_HOME', scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const remembered = [];
  const sent = [];
  const terminal = { lend: (work) => work(), send: (sequence) => sent.push(sequence) };
  const app = render(
    createElement(
      TerminalContext,
      { value: terminal },
      createElement(Console, {
        client,
        remember: ({ options }) => remembered.push(options.token),
        size: { width: 80, height: 24 },
        timings: QUICK,
        ...props,
      }),
    ),
  );
  onTestFinished(() => app.unmount());
  const screen = () => stripVTControlCharacters(app.lastFrame() ?? '');
  return {
    screen,
    remembered,
    sent,
    frame: app.lastFrame,
    press: (keys) => app.stdin.write(keys),
    shows: async (text) => {
      await expect.poll(screen).toMatch(text);
      // Ink starts listening for a component's keys a turn after it has drawn it.
      await setImmediate();
    },
  };
}

export async function addSite(client, name) {
  const target = await webTarget();
  const { id } = await client.call(api.websites.create, {
    body: { url: target.url, name, failuresBeforeAlert: 1 },
  });
  const check = () => client.call(api.websites.check, { params: { id } });
  await check();
  return { target, check };
}
