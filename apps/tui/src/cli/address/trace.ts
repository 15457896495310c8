import { api, pluralise, type TraceRequest } from '@parapet/core';
import type { Context } from '../context';
import { EXIT, type ExitStatus } from '../exit';
import { typedAddresses } from './given-addresses';
import { exposureLines, treeLines } from '../../details/trace';

export async function traceAddress(
  { client, output }: Context,
  { address, hops, requests }: TraceRequest,
): Promise<ExitStatus> {
  typedAddresses([address], new Map());
  output.progress('Following the funds…');
  const trace = await client.call(api.traces.run, { body: { address, hops, requests } });
  output.lines(trace, [...treeLines(trace), '', ...exposureLines(trace), '', trace.method]);
  output.note(`${pluralise(trace.requests, 'request')} to ${trace.explorer}`);
  for (const warning of trace.warnings) output.warn(warning);
  return trace.nodes.some(({ end }) => end === 'failed') ? EXIT.failed : EXIT.done;
}
