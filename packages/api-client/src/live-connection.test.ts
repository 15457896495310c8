import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ApiClient } from './client';
import { addToFeed } from './feed';
import { connectLive } from './live-connection';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

// Real sockets are covered with the real server; these cases are about time.
function connect() {
  const [attempts, statuses, pushes] = [[], [], []];
  const transport = {
    connect(_url, _headers, events) {
      attempts.push(events);
      return { send() {}, close: () => events.onClose() };
    },
  };
  const stop = connectLive(new ApiClient(transport, { server: 'http://localhost' }), {
    onStatus: (status) => statuses.push(status),
    onPush: (push) => pushes.push(push),
  });
  const attemptsAfter = (ms) => {
    vi.advanceTimersByTime(ms);
    return attempts.length;
  };
  return { attempts, statuses, pushes, stop, attemptsAfter };
}

it('first tries after one second, and again ten seconds after a close', () => {
  const { attempts, statuses, attemptsAfter } = connect();
  expect([attemptsAfter(999), attemptsAfter(1)]).toEqual([0, 1]);
  attempts[0].onOpen();
  attempts[0].onClose();
  expect([attemptsAfter(9999), attemptsAfter(1)]).toEqual([1, 2]);
  expect(statuses).toEqual(['connected', 'lost']);
});

it('counts a connection that has gone silent as lost', () => {
  const { attempts, statuses, attemptsAfter } = connect();
  attemptsAfter(1000);
  attempts[0].onOpen();
  attemptsAfter(20_000);
  attempts[0].onMessage('{"type":"pong","data":null}');
  attemptsAfter(20_000);
  expect(statuses).toEqual(['connected']);
  attemptsAfter(10_000);
  expect(statuses).toEqual(['connected', 'lost']);
});

it('ignores what it cannot read, and stays quiet once stopped', () => {
  const { attempts, statuses, pushes, stop, attemptsAfter } = connect();
  attemptsAfter(1000);
  for (const text of ['{', 'null', '{"type":"metrics_updated","data":{}}'])
    attempts[0].onMessage(text);
  stop();
  expect(attemptsAfter(60_000)).toBe(1);
  expect({ statuses, pushes }).toEqual({
    statuses: [],
    pushes: [{ type: 'metrics_updated', data: {} }],
  });
});

it('keeps the newest 100 events in the feed, newest first', () => {
  let feed = [];
  for (let n = 1; n <= 120; n++) {
    feed = addToFeed(feed, { type: 'alert_opened', data: { title: `Alert ${n}` } }, new Date());
  }
  expect([feed.length, feed[0].message, feed[99].message]).toEqual([100, 'Alert 120', 'Alert 21']);
  expect(addToFeed(feed, { type: 'metrics_updated', data: {} }, new Date())).toBe(feed);
});

it('keeps only the latest of the updates that an ongoing alert repeats', () => {
  const alert = { id: 'a', title: 'Shop is down', status: 'open' };
  const feed = [
    { type: 'alert_opened', data: alert },
    { type: 'alert_updated', data: alert },
    { type: 'alert_updated', data: { ...alert, id: 'b' } },
    { type: 'alert_updated', data: alert },
    { type: 'alert_updated', data: { ...alert, status: 'closed' } },
  ].reduce((events, push) => addToFeed(events, push, new Date()), []);
  expect(feed.map(({ id }) => id)).toEqual([5, 4, 3, 1]);
});
