// The allow-list: the only words of the user's files that go out as they are, in any case. None says who the user is.
const wordsOf = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const LANGUAGES = `true false null yes no on off none amp lt gt quot utf string number bool list map set object any`;

const FILES = `terraform tofu opentofu terragrunt registry hashicorp builtin cache tf tfvars tfstate tfplan tftpl tpl tmpl
  hcl json yaml yml txt log sh ini conf zip pem html xml csv js py main variables outputs locals versions provider
  providers module modules installed override auto lock backup before masked plan apply debug template templates`;

const NETWORKS = `http https tcp udp icmp tls ssl ssh dns ip ipv4 ipv6 cidr localhost com org net io aaaa cname mx ns srv`;

/** From the grammar of an IAM policy and of ARNs, in AWS's IAM reference. */
const POLICIES = `arn aws amazonaws version statement sid effect allow deny principal notprincipal action notaction resource
  notresource condition service federated stringequals stringnotequals stringlike arnequals arnlike ipaddress assumerole
  root role user group policy table stream parameter bucket function alias key iam sts s3 ec2 ecs eks ecr rds sns sqs
  ssm kms acm lambda logs events dynamodb route53 autoscaling cloudwatch cloudwatchlogs secretsmanager tasks ami vpc
  subnet sg subscriptions resourcegroups projects locations regions zones global`;

/** What providers accept for their commonest settings, from their references. A minimal configuration must validate. */
const SETTINGS = `enabled disabled active inactive default private public read write only all always never standard custom
  basic strict securestring stringlist pay per request provisioned new and old image images keys include hash range
  rsa ecdsa ed25519 p256 p384 aes256 md5 sha1 sha256 sha512 base64 gzip text plain application ingress egress inbound
  outbound forward redirect fargate awsvpc bridge host linux windows nano micro small medium large xlarge gp2 gp3
  average sum minimum maximum count percent seconds missing ignore greaterthanthreshold greaterthanorequaltothreshold
  lessthanthreshold lessthanorequaltothreshold stepscaling targettrackingscaling changeincapacity desiredcount mutable
  immutable email get put post patch delete head encipherment digital signature server client auth cert crl signing kv
  dc essential block`;

/** From the schema of Kubernetes objects, which a manifest spells out as keys. */
const MANIFESTS = `apiversion kind metadata spec name namespace labels annotations data selector matchlabels replicas
  containers resources requests limits cpu memory ports env value apps configmap deployment opaque clusterip nodeport
  loadbalancer ifnotpresent`;

/** They stay wherever they stand. */
export const PUBLIC = wordsOf(`${LANGUAGES} ${FILES} ${NETWORKS} ${POLICIES} ${SETTINGS} ${MANIFESTS}`);

const API = `create describe update send receive publish query scan batch invoke decrypt encrypt generate item items
  message messages queue topic letter dead target source external session id ids url attribute attributes max min size
  timeout visibility retention period delay wait time number approximate timestamp modified last container port
  mappings environment essential mount points volumes from configuration driver options protocol tag tags account
  entity exception identity scaling`;
const API_WORDS = wordsOf(API);

/** An API's action or field, such as `GetItem` or `maxReceiveCount`. */
export const isApiName = (word: string): boolean =>
  /^[A-Za-z][a-z]+(?:[A-Z][a-z]+){1,5}$/.test(word) &&
  word.split(/(?=[A-Z])/).every((part) => [PUBLIC, API_WORDS].some((list) => list.has(part.toLowerCase())));

/** Terraform's and OpenTofu's messages, and the HTTP that providers log. */
const TERRAFORM = `absent acquire acquiring actual after applied applying argument arguments attribute attributes block
  blocks body bug cause changed computed config configuration configured confusing content correlate crash crashed
  created cycle declared dependencies dependency depends deposed derived destroy destroyed determine determined diff
  diffs downstream during dynamic element elements error errors exec exit expand expanding expression final id
  inconsistent index indicated info instance instances interrupt interrupted invalid issue learned legacy length
  lifecycle local locked marked match mismatch non operation operations output panic path planned planning plans plugin
  postcondition precondition predict present prevent prior problems produced provisioner reason refresh refreshing
  remote replace replaced replacement report reported required requires resources response result saved schema sdk
  sensitive stale state status tainted target timeout tolerated tolerating trace tracker transformed type unexpected
  unknown unsupported usually val value values vanished variable warn warning workspace
  alternatively avoid better configuring contain contains continue converge define defined deleting disable exposed
  identify imported includes including managed option reduce results runtime save saving scope statically validating
  close flag fully normally network persist upload responding panicked goroutine pointer dereference prepare reference references`;

/** What a provider says when it refuses something. */
const REFUSALS = `associated attached available calling canceled cancelled character characters conflicts consist context
  currently deletion disabled documentation duplicate enabled formed giving greater host included information letters
  loading lowercase maximum minimum missing numbers objects parameter permissions prefixed protection quota reached
  reading received rejected retries retrieving security specified supported symbols throttled unauthorized unavailable
  undefined unique uppercase via violation`;

/** Ours, in the sentences of version 1, which are no longer known for ours. */
const FORMER = `among customize cut declaration difference stand equality existed force foreseen further init
  modifiers objects pending resort rightly sdkv2 secrets seldom steps suppress func undo wholly`;

/** Everyday words, without which neither an error nor a note could be read. */
const ENGLISH = `a about above accept access account add added again against ago alike allowed allows alone already
  also an another anything apart api appeared are around as ask asked asks at attempt attempts
  authorized away back backend bad be because been began behind being below between blame both brings
  broke broken build built but by call called caller calls came can cannot carries carry chance change
  changes changing check checked choose chosen clear clock cloud code come comes coming command
  compare compared complete computes confirms conflict connection contradicts could create creates
  creating credentials data date day days deadline defaults delay deleted denied derived describe
  described destroying detail did didn differ different differently differs digits directory do does
  doesn done down drop drops each earlier edit edited edits either else embeds empty end equal errored
  evaluating evaluation even every evidence exactly exceeded exist existing exists expected expired
  fail failed failing fails failure far fault faultline fetch few field file files filter filtered
  find finds fine finished first fix fixed flipped following follows for forbidden forces form found
  framework from full gave give given gives go goes gone good got had handled happened happens has
  have having he held help her here hid hides him his history hold holds home how however i if import
  in inline input inputs inside instead internal into is it items its itself just keep keeps kept kind
  know known lacks last later least leave left less lift like likely limit line longer look looked
  looks lost made make manage manages many mark marks may me mean meaning means message might modify
  moment more most move moves much must my name named names need needed needs neither next nor not
  note nothing now numbers of ok once one open optional options or order origin other others otherwise
  our out outside over overlaps overwrite own owner part pass password perform permission pin place
  please points possible previous probably problem pull push quote ran random rate reaches reads real
  really record recorded recover recovers recreate recreated refer refused regard relative remove
  removed replaces requests rest retry return returned returns rewrite rewrites right rounding run
  running runs safe said same saw say says second secret see seems seen semantic sent sets setting
  settle settled several she should show shows sides simply since single so some something source
  spelling stands start started starts states still stop stopped stored stores succeed succeeded
  succeeds success such suffer summary sure tag tags take takes tell test than thanks that the their
  them then there these they think this those though three through time timed times to today together
  token too took treat tried try turns twice two unable unchanged under undoes unless unordered
  untaint until up update updated updating upgrade upstream us use used uses using valid validation
  var very victim wait waiting waits want wants was way we week well went were what when whenever
  where whether which while who whole why will with within without word work worked working works
  would writes written wrong wrote yesterday yet you your`;

/** They stay where they stand alone in a message or a note, and not in a value. */
const WORDING = wordsOf(`${TERRAFORM} ${REFUSALS} ${FORMER} ${ENGLISH}`);

/** In lower case. */
export const isWording = (word: string): boolean => WORDING.has(word) || PUBLIC.has(word) || API_WORDS.has(word);

/** Of Terraform's commands. */
export const OPTIONS = wordsOf(`-target -exclude -replace -out -var -var-file -refresh -refresh-only -json -lock
  -parallelism -chdir -upgrade -reconfigure -migrate-state`);

/** How Go prints Terraform's values and diffs. Words of `WORDING` that are run together, as in `NewComputed`, stay too. */
export const GO =
  wordsOf(`cty val vals attr step int int64 uint64 float parse tuple nil pseudo mark marks interface sync
  mutex mu state sema meta extra true false terraform customdiff`);

/** The words of the configuration language that are no block's or argument's name. */
export const KEYWORDS = wordsOf(`for in if else endif endfor true false null var local module data ephemeral each self
  count index key value path root cwd terraform workspace env all any bool list map number object optional set string
  tuple resource variable output locals provider dynamic content lifecycle source version configuration_aliases
  import moved from to id for_each depends_on ignore_changes prevent_destroy create_before_destroy`);
