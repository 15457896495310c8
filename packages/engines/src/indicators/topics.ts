// In order of precedence: "ransomware C2" is ransomware.
const TOPIC_WORDS = {
  ransomware: /ransom/i,
  phishing: /phish|smishing/i,
  ddos: /ddos|denial.of.service/i,
  malware:
    /malware|spyware|trojan|botnet|backdoor|stealer|command.and.control|(?<![a-z\d])(?:c2s?|c&c|cnc)(?![a-z\d])/i,
  sanctions: /(?<![a-z])(?:sanction|ofac(?![a-z]))/i,
  ja3: /(?<![a-z\d])ja3/i,
};

/** What a list says of its values, in its name or its comments. */
export type Topic = keyof typeof TOPIC_WORDS;

const TOPICS = Object.keys(TOPIC_WORDS) as Topic[];

export function topicsOf(text: string): Topic[] {
  return TOPICS.filter((topic) => TOPIC_WORDS[topic].test(text));
}

/** For sources that state each value's type, where a mention of JA3 must not change it. */
export function threatsOf(text: string): Topic[] {
  return topicsOf(text).filter((topic) => topic !== 'ja3');
}
