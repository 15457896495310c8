import { elementsAt, textsAt } from '../xml-elements';
import { ADDRESS_TYPE, dayOf, type ElementReaders } from './sanctions-list';

/** `SDN.XML`. */
export const SDN_ELEMENTS: ElementReaders = {
  // As OFAC spells it.
  publshInformation(element, list) {
    const [month, day, year] = textsAt(element, 'Publish_Date')[0]?.split('/') ?? [];
    list.publishedAt = dayOf(year, month, day);
    list.declared = Number(textsAt(element, 'Record_Count')[0]) || undefined;
  },
  sdnEntry(entry, list) {
    list.entries += 1;
    const addresses = elementsAt(entry, 'idList', 'id')
      .filter((id) => ADDRESS_TYPE.test(textsAt(id, 'idType')[0] ?? ''))
      .flatMap((id) => textsAt(id, 'idNumber'));
    if (addresses.length === 0) return;
    const [id = `entry ${list.entries}`] = textsAt(entry, 'uid');
    list.parties.set(id, {
      id,
      name: [...textsAt(entry, 'firstName'), ...textsAt(entry, 'lastName')].join(' '),
      programmes: textsAt(entry, 'programList', 'program'),
      addresses,
    });
  },
};
