/** The words of the consistency errors. They show where a word was broken, and which of two mingled messages a line is from. */
const WORDS = new Set(
  `Error Provider Terraform OpenTofu When After All This Root a absent actual always an and any appeared apply applying
  attribute be block bug but changed changes config correlate count does during element expanding far final for from
  has in include inconsistent indicated invalid is issue known learned length match must new not now null object own
  plan planned present produced provider reported repository resource result s sensitive set should so still the
  this to tracker unexpected unknown value values vanished was which with registry terraform hashicorp
  StringVal ObjectVal ListVal SetVal MapVal NullVal UnknownVal NumberIntVal Value String string
  diffs didn GitHub Issue following information report mismatch attributes usually InstanceDiff Attributes
  ResourceAttrDiff NewComputed NewRemoved NewExtra RequiresNew Sensitive Destroy interface false computed
  Creating Creation Modifying Modifications Destroying Destruction Refreshing complete`.split(/\s+/),
);

export const isErrorWord = (word: string): boolean => WORDS.has(word);
