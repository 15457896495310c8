import { elementsAt, textsAt, type XmlElement } from '../xml-elements';
import { ADDRESS_TYPE, dayOf, type ElementReaders } from './sanctions-list';

const PROGRAMME_MEASURE = '1';
const LATIN_NAME_STATUS = '1';

function dateIn(element: XmlElement): string | undefined {
  return dayOf(...['Year', 'Month', 'Day'].map((part) => textsAt(element, part)[0]));
}

function nameOf(profile: XmlElement): string {
  const aliases = elementsAt(profile, 'Identity', 'Alias');
  const alias = aliases.find(({ attributes }) => attributes.Primary === 'true') ?? aliases[0];
  const names = alias ? elementsAt(alias, 'DocumentedName') : [];
  const name =
    names.find(({ attributes }) => attributes.DocNameStatusID === LATIN_NAME_STATUS) ?? names[0];
  return name ? textsAt(name, 'DocumentedNamePart', 'NamePartValue').join(' ') : '';
}

/** `SDN_ADVANCED.XML`, whose schema puts the kinds of feature first and the sanctions last. */
export const ADVANCED_ELEMENTS: ElementReaders = {
  DateOfIssue(element, list) {
    list.publishedAt = dateIn(element);
  },
  FeatureType({ text, attributes: { ID } }, list) {
    if (ID && ADDRESS_TYPE.test(text.trim())) list.addressTypes.add(ID);
  },
  Profile(profile, list) {
    list.entries += 1;
    const addresses = elementsAt(profile, 'Feature')
      .filter(({ attributes }) => list.addressTypes.has(attributes.FeatureTypeID ?? ''))
      .flatMap((feature) => textsAt(feature, 'FeatureVersion', 'VersionDetail'));
    if (addresses.length === 0) return;
    const { ID: id = `entry ${list.entries}` } = profile.attributes;
    list.parties.set(id, { id, name: nameOf(profile), programmes: [], addresses });
  },
  SanctionsEntry(entry, list) {
    const party = list.parties.get(entry.attributes.ProfileID ?? '');
    if (!party) return;
    party.designatedAt ??= elementsAt(entry, 'EntryEvent', 'Date').map(dateIn)[0];
    for (const measure of elementsAt(entry, 'SanctionsMeasure'))
      if (measure.attributes.SanctionsTypeID === PROGRAMME_MEASURE)
        party.programmes.push(...textsAt(measure, 'Comment'));
  },
};
