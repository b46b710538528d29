import { words } from '../text/lexicon.ts';

/** Kinds of which people commonly have several at once. */
export const SEVERAL = words(`database programming_language language hosting monitoring os browser frontend_framework
  backend_framework wiki chat drink cdn queue car laptop`);

export const JOBS =
  words(`engineer developer dev designer manager director analyst scientist researcher teacher professor
  nurse doctor lawyer accountant consultant architect writer editor student intern founder ceo cto cfo coo vp president
  lead head chef driver officer assistant specialist recruiter marketer rep pm sre freelancer contractor therapist
  barista bartender waiter waitress cashier paralegal solicitor pharmacist paramedic midwife surgeon electrician plumber
  carpenter mechanic technician librarian journalist photographer translator receptionist administrator coordinator`);

export const DRUGS =
  words(`aspirin ibuprofen naproxen paracetamol acetaminophen tylenol advil insulin metformin warfarin
  heparin levothyroxine prednisone albuterol salbutamol gabapentin tramadol morphine oxycodone codeine lithium digoxin
  furosemide hydrochlorothiazide hctz spironolactone clopidogrel methotrexate melatonin vitamin iron magnesium ozempic
  eliquis lipitor zoloft adderall bupropion trazodone allopurinol inhaler antibiotics supplements iv po prn`);
/** The stems by which generic drug names show their class. */
export const DRUG_ENDINGS = [
  ...words(`pril sartan olol statin dipine prazole cillin mycin floxacin cycline oxetine traline opram azepam azolam
    gliptin gliflozin glutide xaban mab tinib triptan tidine izine semide thiazide faxine apine pizide asone olone
    ilol ifen parin gatran formin lukast terol sonide profen coxib barbital conazole ovir avir dronate setron zosin axone olin exin`),
];

export const CONDITIONS = words(`diabetes asthma hypertension copd migraine migraines arthritis anxiety depression adhd
  eczema epilepsy cancer anemia insomnia gerd afib ckd hypothyroidism pneumonia infection gout glaucoma osteoporosis
  dementia disease syndrome disorder`);

/** Settings in which a fact can have another value: "on mobile", "in staging". */
export const SCOPES = words(`mobile web desktop ios android tablet staging production prod dev development test ci qa
  local frontend backend server work home weekends weekdays summer winter`);

/** Private copies and made-up worlds. */
export const ELSEWHERE =
  words(`laptop machine computer branch fork sandbox prototype spike tutorial example sample template
  article blog book novel story film movie game campaign dream simulation`);

export const WORKPLACES = words('company team org job firm');

/** Words that name the same attribute. The first of each group stands for the others. */
export const SYNONYMS = `database db datastore, manager boss supervisor, deadline due, price cost pricing fee,
  production prod, development dev, repository repo, configuration config, limit cap max maximum quota, doctor physician gp pcp,
  medication med meds medicine, dose dosage, employer company, role title job position, plan tier subscription,
  lead leader head, test testing, location city, phone cell, standup stand-up, meeting sync, mother mom mum, father dad,
  contact poc, depend require rely need, license licence, status stage, smoke smoker, drink drinker, start begin, budget spend, color colour, authentication auth, environment env, kubernetes k8s, postgres postgresql`;

/** Nouns that name an attribute, so that whatever follows "is" is a value. */
export const ATTRIBUTES = words(`name address number date time deadline birthday anniversary version port url
  host endpoint path branch region limit cap timeout ttl price cost budget rate size count level status stage priority
  severity plan tier language timezone color colour theme format mode type policy
  strategy method channel default target goal dose dosage diagnosis role title style convention currency pronouns nickname id code window schedule diet risk
  destination source amount value score frequency interval duration shell term terms preference reference`);

/** Nouns that add nothing to the name before them: "the Redis dependency" is Redis. */
export const WRAPPERS =
  words(`subscription membership dependency library package tool service integration account plan rule
  policy requirement thing stuff idea task item note fact memory part bit info information one entirely altogether old
  support feature add-on addon tablets pills course project codebase stack repo app everything everywhere`);

/** Words by which one speaks of a maker's work or of a genre, and which leave a liking the same. */
export const WORKS =
  words(`music song album book novel story writing movie film acting work style performance idea stuff
  genre band reading watching listening visiting playing eating drinking`);

/** Kinds whose things are named by a make and a model, such as "Honda Jazz". */
export const DEVICES = words('car laptop phone_model');

export const KIN = words(
  'son daughter kid child baby wife husband partner mom mum mother dad father sister brother dog cat',
);

/** Other people whom one speaks of by their relation to oneself. */
export const ACQUAINTANCES =
  words(`parents friend girlfriend boyfriend neighbor neighbour colleague coworker teammate cousin
  aunt uncle grandma grandpa roommate flatmate landlord boss company competitor`);

/** Numbered places: "floor 9" is a location, where "3rd grade" is not. */
export const PLACES = words('floor room ward bay bed desk building suite unit level gate hall');

/** Said of a problem, these end it. */
export const SOLVED = words('resolved fixed closed');

/** Nouns for things that can be "off" or "over". A person who is off has only gone home. */
export const OCCASIONS =
  words(`meeting call demo deal trip wedding party offsite launch freeze appointment promo promotion sale
  trial pilot interview lunch dinner class session event conference project ban outage incident contract lease engagement`);

/** What a declared slot may call an attribute that the grammar names. */
export const OTHER_NAMES: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  ['location', words('lives_in home_city city residence')],
  ['role', words('job_title title occupation job')],
  ['employer', words('works_at company workplace')],
  ['name', words('preferred_name full_name')],
  ['medication', words('meds current_medication active_medication')],
  ['condition', words('diagnosis')],
  ['allergy', words('allergic_to')],
  ['manager', words('reports_to')],
  ['deadline', words('due_date')],
  ['plan', words('tier subscription')],
]);

/** Nouns that name an attribute, and also the person or thing that is its value: a manager can be Ana, or be away. */
export const FILLED = words(`owner lead manager boss contact champion doctor dentist provider vendor pharmacy insurance
  email phone editor database framework`);
