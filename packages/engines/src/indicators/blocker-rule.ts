// Each names what it blocks in its first group: ad blockers, dnsmasq, Unbound, response policy zones.
const RULES = [
  /^\|\|([^^$|*]+)\^?\|?(?:\$(?!.*(?:badfilter|domain=)).*)?$/,
  /^(?:address|local)=\/([^/]+)\/[\d.:#]*$/,
  /^server=\/([^/]+)\/$/,
  /^local-zone: *"?([^\s"]+)"? +(?:always_nxdomain|always_null|always_refuse|refuse|deny|static|redirect)$/,
  // A zone's own records end in a dot; those of a policy zone do not.
  /^(\S*[^\s.])\s+(?:\d+\s+)?(?:IN\s+)?(?:CNAME\s+(?!rpz-passthru)\S+|A+\s+(?:0\.0\.0\.0|127\.0\.0\.1|::1?))(?:\s+;.*)?$/i,
];
// Exceptions, rules that hide part of a page, and a zone's housekeeping.
const BLOCKS_NOTHING =
  /^(?:@@|\[Adblock|\$(?:TTL|ORIGIN)\s|server:$|[\w.,~*-]+#[@?$%]?#\S|(?:@\s+)?(?:\d+\s+)?(?:IN\s+)?(?:SOA|NS)\s|\d+[smhdw]?\s*(?:\)|\)?\s;))|\sCNAME\s+rpz-passthru/i;
const ZONE_RECORD = /^\S+\s+(?:\d+\s+)?IN\s+[A-Z]+\s/;
const RPZ_ADDRESS = /^(\d+)\.(\d+)\.(\d+)\.(\d+)\.(\d+)\.rpz-ip$/i;
const MAX_RULE_LENGTH = 2500;

/** What a rule of a DNS or ad blocker blocks: null for nothing, undefined if it is no such rule. */
export function blockedBy(line: string): string | null | undefined {
  if (line.length > MAX_RULE_LENGTH) return undefined;
  for (const rule of RULES) {
    const name = rule.exec(line)?.[1];
    if (name) return name.replace(RPZ_ADDRESS, '$5.$4.$3.$2/$1');
  }
  return BLOCKS_NOTHING.test(line) || ZONE_RECORD.test(line) ? null : undefined;
}
