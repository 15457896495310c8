import type { Tone } from '@parapet/api-client';
import type { OverallState } from '@parapet/core';
import {
  CircleCheck,
  CircleDashed,
  CircleX,
  TriangleAlert,
  Wrench,
  type LucideIcon,
} from 'lucide-react';

interface Look {
  /** Of one service. */
  word: string;
  /** Of the whole page. */
  headline: string;
  tone: Tone;
  icon: LucideIcon;
}

export const STATE_LOOKS: Record<OverallState, Look> = {
  up: { word: 'Operational', headline: 'All systems operational', tone: 'good', icon: CircleCheck },
  degraded: {
    word: 'Degraded',
    headline: 'Some services are having trouble',
    tone: 'medium',
    icon: TriangleAlert,
  },
  partial: {
    word: 'Partly down',
    headline: 'Some services are down',
    tone: 'high',
    icon: TriangleAlert,
  },
  down: { word: 'Down', headline: 'All services are down', tone: 'critical', icon: CircleX },
  maintenance: {
    word: 'Maintenance',
    headline: 'Maintenance is under way',
    tone: 'low',
    icon: Wrench,
  },
  unknown: {
    word: 'Unknown',
    headline: 'Not every state is known',
    tone: 'neutral',
    icon: CircleDashed,
  },
};
