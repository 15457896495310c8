import { z } from 'zod';
import { DamagedFile, excerpt } from '../../text/read-report';
import { recogniseDocument } from '../document-kind';
import { readJsonDocument } from '../json-document';
import { text } from '../lenient-fields';
import type { IntelReader, IntelRecord } from '../records';
import { clusterEntity, clusterSchema, entityTypeOfGalaxy } from './cluster';

const galaxySchema = z.object({
  type: text,
  name: text,
  category: text,
  values: z.array(z.unknown()),
});

export const galaxyReader: IntelReader = {
  id: 'galaxy',
  title: 'MISP galaxy',
  recognise: recogniseDocument('galaxy'),
  async *read(source, { report }) {
    const { data, error } = galaxySchema.safeParse(await readJsonDocument(source));
    if (!data) throw new DamagedFile(`This is not a MISP galaxy. ${z.prettifyError(error)}`);
    const galaxy = data.type ?? 'threat-actor';
    const type = entityTypeOfGalaxy(galaxy) ?? (data.category === 'actor' ? 'actor' : undefined);
    if (!type)
      throw new DamagedFile(
        `The galaxy "${excerpt(galaxy)}" is not about actors, campaigns, techniques, malware, tools or mitigations.`,
      );
    const credit = `MISP galaxy: ${data.name ?? galaxy}`;
    yield data.values.flatMap((value, index): IntelRecord[] => {
      const { data: cluster } = clusterSchema.safeParse(value);
      if (!cluster) {
        report.skipPart('Entries with no name were skipped', `number ${index + 1}`);
        return [];
      }
      const entity = { ...clusterEntity(cluster, galaxy, type), credit };
      const relations = cluster.related.map((one): IntelRecord => ({
        kind: 'relation',
        type: one.type,
        from: entity.ref,
        to: one['dest-uuid'],
      }));
      return [entity, ...relations];
    });
  },
};
