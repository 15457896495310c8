import type { AddressAnalysis, FundsTrace, TraceEdge, TraceNode } from '@parapet/core';
import { largestFirst, proRata } from '../transaction';
import type { Fate, Parcel, TraceEnd } from './follower';

/** Where funds at one address end in several ways, the first of these is told. */
const ENDS: TraceEnd[] = ['failed', 'budget', 'mixing', 'hops', 'labelled', 'unspent'];
const SHARE_STEPS = 1_000_000n;

export interface Screened extends Pick<AddressAnalysis, 'riskLevel' | 'findings'> {
  isMixer: boolean;
}

interface Stop {
  screened: Screened;
  units: bigint;
  /** The shortest way here, and of those the one that carried most. */
  path: string[];
  end: TraceEnd | null;
}

/** The graph of a trace, as it grows. */
export class Trail {
  readonly warnings = new Set<string>();
  private readonly stops = new Map<string, Stop>();
  private readonly edges = new Map<string, Omit<TraceEdge, 'tracedUnits'> & { units: bigint }>();

  constructor(
    origin: string,
    screened: Screened,
    private readonly sent: bigint,
  ) {
    this.stops.set(origin, { screened, units: sent, path: [origin], end: null });
  }

  get size(): number {
    return this.stops.size;
  }

  has(address: string): boolean {
    return this.stops.has(address);
  }

  /** `path` ends with the address that sent the parcel. */
  arrive(path: string[], { address, units, transaction }: Parcel, screened: Screened): void {
    const stop = this.stops.get(address) ?? {
      screened,
      units: 0n,
      path: [...path, address],
      end: null,
    };
    // Funds that come round again have reached it once.
    if (!path.includes(address)) stop.units += units;
    this.stops.set(address, stop);

    const [from = '', { hash, block }] = [path.at(-1), transaction];
    const key = `${hash} ${from} ${address}`;
    this.edges.set(key, {
      from,
      to: address,
      hash,
      units: units + (this.edges.get(key)?.units ?? 0n),
      timestamp: block?.time ?? null,
      mixing: screened.isMixer,
    });
  }

  note(address: string, { end, warning }: Omit<Fate, 'onward'>): void {
    const stop = this.stops.get(address);
    if (stop) stop.end = ENDS.find((each) => each === end || each === stop.end) ?? null;
    if (warning) this.warnings.add(warning);
  }

  summary(): Pick<FundsTrace, 'nodes' | 'edges' | 'exposures' | 'complete' | 'warnings'> {
    const stops = [...this.stops].map(([address, stop]) => ({ address, ...stop }));
    const nodes = stops.map(({ address, screened, units, path, end }): TraceNode => {
      const { riskLevel, findings } = screened;
      return { address, hop: path.length - 1, tracedUnits: `${units}`, riskLevel, findings, end };
    });
    const exposures = stops
      .slice(1)
      .toSorted(largestFirst)
      .flatMap(({ address, screened, units, path }) => {
        const share = Number(proRata(SHARE_STEPS, units, this.sent)) / Number(SHARE_STEPS);
        const reached = { address, tracedUnits: `${units}`, share: Math.min(share, 1), path };
        return screened.findings.map((finding) => ({ ...reached, finding }));
      });
    return {
      nodes,
      edges: [...this.edges.values()].map(({ units, ...edge }) => ({
        ...edge,
        tracedUnits: `${units}`,
      })),
      exposures,
      complete: !nodes.some(({ end }) => end === 'budget' || end === 'failed'),
      warnings: [...this.warnings],
    };
  }
}
