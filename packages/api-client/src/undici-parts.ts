// undici's index also loads its fetch, mocks and caches, which slows the start of every command.
import type * as Undici from 'undici';
// @ts-expect-error undici declares types for its index alone.
import methods from 'undici/lib/api/index.js';
// @ts-expect-error As above.
import DirectAgent from 'undici/lib/dispatcher/agent.js';
// @ts-expect-error As above.
import Dispatcher from 'undici/lib/dispatcher/dispatcher.js';
// @ts-expect-error As above.
import TunnelAgent from 'undici/lib/dispatcher/proxy-agent.js';

// As the index does.
Object.assign((Dispatcher as typeof Undici.Dispatcher).prototype, methods);

export const Agent = DirectAgent as typeof Undici.Agent;
export const ProxyAgent = TunnelAgent as typeof Undici.ProxyAgent;
