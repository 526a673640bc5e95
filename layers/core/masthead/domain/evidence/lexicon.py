"""Everyday English. A capital letter cannot tell a name from an ordinary word that opens a sentence; this can."""

import re
from functools import cache

from masthead.domain.evidence.words import FUNCTION_WORDS, stem

_DERIVED = re.compile(
    r"..(?:ing|ed|[^aeiou]ly|ely|[st]ion|ness|ity|ment|[ae]nc[ey]|ive|ous|ful|less|[ai]ble|is[mt]|ship|i[sz]e|[cnru]al"
    r"|ogy|[ts]ic|[ao]ry|ate|ure|iest?|ier)s?$"
)
_PREFIX = re.compile(r"^(?:anti|counter|de|dis|down|im|in|inter|micro|mis|multi|non|out|over|pre|re|sub|under|un|up)")


def is_ordinary(word: str) -> bool:
    word = word.lower()
    forms = (word, _PREFIX.sub("", word), word.removesuffix("est"))
    return word in FUNCTION_WORDS or any(map(is_listed, forms)) or bool(_DERIVED.search(word))


def is_listed(word: str) -> bool:
    """Stricter: "Rippling" and "Calendly" are shaped like ordinary words, but are not made from one listed here."""
    word = word.lower()
    return word in _known() if word.endswith("e") else stem(word) in _known()  # "stripe" is no form of "strip"


@cache
def _known() -> frozenset[str]:
    return frozenset(form for word in _WORDS.split() for form in (word, stem(word)))


_WORDS = """
    ability able absent absolute abstract abuse accept access accident accord account accurate accuse achieve
    acknowledge acquire act active actual ad adapt add address adjust admin admit adopt adult advance advantage
    advertise advice advise advocate affect afford afraid afterward age agency agenda agent ago agree ahead aim air
    alarm alert algorithm align alike alive allow almost alone along alongside already alright alter alternative
    altogether always amaze ambition amid amount analyse analysis analyst analytics analyze anchor anecdote anger angle
    announce annoy annual answer anticipate anybody anyway anywhere apart apology app apparent appeal appear applause
    apply appoint appreciate approach approve architecture area argue arm arrange arrive art article artificial aside
    ask aspect assemble assert assess asset assign assist associate assume assure attach attack attempt attend
    attention attitude attract attribute audience audit author authority auto automate automatic available average
    avoid await award aware away awesome awful awkward back backend background backlog backup bad badge bake balance
    ban band bandwidth bank bar bare bargain barrier base baseline basic basis batch battle bear beat beautiful become
    beg begin behave behavior behaviour behind belief believe belong bench benchmark bend beneath benefit beside best
    bet beta better beware beyond bias bid big bill billion bind bit bite black blame bland blank blast blend blind
    bloat block blog blow blue blunt board boast body boil bold bolt bonus book bookmark boom boost boot bootstrap
    border bore borrow boss bot bother bottleneck bottom bought bounce bound box brace brain branch brand brave breach
    bread break brevity bridge brief bright brilliant bring broad broke broken broker brought browse brutal bubble buck
    bucket budget buffer bug build built bulk bullet bump bunch bundle burden burn burnout bury business busy button
    buy buzz buzzword bye bypass cache cadence calculate calendar call calm came camp campaign cancel candid candidate
    candor cap capable capacity capital capture car card care career carry carve case cash cast casual catch category
    caught cause caution caveat cease celebrate cell center central centre certain chain chair challenge champion
    chance change channel chaos chapter character charge charm chart chase chat chatbot cheap cheat check checklist
    checkout cheer cherry chief child children choice choose chop chose chunk churn circle cite citizen city civil
    claim clarify clarity class classic clause clean clear clever click client cliff climate climb clock clone close
    cloud club clue cluster clutter coach code coffee cohort coin cold collaborate collapse colleague collect college
    color colour column combine come comfort command comment commerce commission commit committee commodity common
    communicate community comp company compare compel compensate compete competitor compile complain complaint complete
    complex complicate comply component compose compound compress compromise compute concede concentrate concept
    concern concise conclude concrete condition conduct conference confess confident config configure confirm conflict
    confront confuse congrats congratulate connect conscious consensus consent consequent conservative consider consist
    consistent consolidate constant constraint construct consult consume contact contain content contest context
    continue contract contradict contrarian contrary contrast contribute control convenient convention converse convert
    convince cook cookie cool coordinate cope copilot copy core corner corporate correct correlate cost council counsel
    count counter country couple coupon courage course court cover coverage crack craft crash crawl crazy create
    creator credible credit creep crew crime crisis criteria critic critical critique cross crowd crucial crude crunch
    crush cry cull culture curate curb cure curiosity curious currency current curve custom customer cut cute cycle
    cynic daily damage damn danger dare dark dashboard data database dataset date day dead deadline deal dear death
    debate debrief debt debug decade decay decent decide decision deck declare decline decrease dedicate deep default
    defeat defend defense defer define definite deflect degree delay delegate delete deliberate delight deliver demand
    demo demonstrate demote dense deny depart depend dependency deploy deposit depth derive describe desert deserve
    design desire desk desktop despite destroy detail detect determine dev develop device devote diagnose diagram dial
    dialogue die differ different difficult dig digest digital diligence dilute dinner dip direct director dirty
    disaster discipline disclose discount discover discovery discuss dismiss display dispute disrupt dissent distance
    distinct distract distribute ditch dive diverse divide doc doctor document dodge dog dollar domain dominate door
    dose dot double doubt download downside downtime downturn dozen draft drag drain drama draw dream dress drift drill
    drink drip drive drop drove drown dry dual due dull dumb dump duplicate durable dust duty dynamic eager ear early
    earn ease east easy eat echo economic economy ecosystem edge edit editor educate effect efficiency efficient effort
    ego eight elect elegant element elevate eliminate elite elsewhere email embed embrace emerge emotion empathy
    emphasis employ employee empower empty enable encourage end endorse endpoint endure enemy energy enforce engage
    engine engineer enhance enjoy enormous enough enrich ensure enter enterprise entire entrepreneur entry environment
    envy equal equip equity era error escalate escape especial essay essence essential establish estimate ethic eval
    evaluate event eventual everybody everyday everyone everything everywhere evidence evident evil evolve exact
    examine example exceed excel excellent except excess exchange excite exclude excuse exec execute executive exercise
    exhaust exhibit exist exit expand expansion expect expense experience experiment expert expertise expire explain
    explicit explode exploit explore export expose express extend extensive extent external extra extract extreme eye
    face fact factor factory fad fade fail failure faint fair faith fake fall false fame familiar family famous fan
    fancy fantastic fantasy far farm fashion fast fat fatal fate fatigue fault favor favorite favour fear feast feature
    federal fee feed feedback feel fell fellow felt fence fetch few fiction field fierce fight figure file fill film
    filter final finance financial find fine finger finish fire firm first fiscal fish fit five fix flag flash flat
    flatter flaw fleet flesh flex flight flip float flood floor flop flow fluent fluff fly flywheel focus fold folk
    follow food fool foot force forecast foreign forever forge forget forgive forgot fork form formal format former
    formula forth fortunate fortune forum forward foster found founder four fraction fragile fragment frame framework
    frank fraud free freedom freelance freemium freeze frequent fresh friction friend front frontend frontier frozen
    frugal fruit frustrate fuel full fun function fund fundamental fundraise funnel funny further furthermore future
    fuzzy gain gamble game gap garbage gate gather gauge gave gear general generate generic generous genius gentle
    genuine get giant gift gimmick give given glad glance global glossy glue go goal gold golden gone good goodbye
    goodwill got govern grab grace grade gradual grand grant graph grasp grateful gravity gray great greed green greet
    grew grid grind grip gross ground group grow grown growth guarantee guard guardrail guess guesswork guest guide
    guideline guilt guru gut guy habit hack half hall hallucinate halt halve hammer hand handbook handful handle
    handoff handy hang happen happy hard hardware harm harness harsh harvest hate head headcount headline heal health
    hear heard heart heat heavy heck hedge heed height held hell hello help hence hero hesitate hey hi hidden hide
    hierarchy high highlight hill hindsight hint hire historic history hit hobby hold hole holiday hollow home homepage
    homework hone honest honesty honor hook hope horizon horrible host hot hour house hub huge human humble humor
    hundred hunger hunt hurdle hurry hurt hustle hybrid hygiene hype hypothesis ice icon idea ideal identify identity
    idle ignore ill illustrate image imagine imitate immediate impact implement implicit imply import important impose
    impress improve impulse inbound inbox incentive inch incident include income incorporate increase incredible
    increment incumbent indeed index indicate indie individual industry inertia inevitable infer inflate influence
    inform infra infrastructure inherit initial initiative inject innovate input inquiry inside insight insist inspect
    inspire install instance instant instead instinct institute instruct instrument insure integrate intelligent intend
    intense intent interact interest interface intern internal international internet interpret interrogate interrupt
    interview intro introduce intuit invent inventory invert invest investigate investor invite invoice involve iron
    ironic irony isolate issue item iterate jam jargon job join joint joke journal journalist journey joy judge juggle
    juice jump junior junk jury justice justify keen keep kept key keyword kick kickoff kid kill kind king kit knee
    knew knife knock know knowledge known kudos lab label labor labour lack ladder lag laid land landscape lane
    language laptop large last late latency latest latter laugh launch law lawsuit lawyer lay layer layoff layout lazy
    lead leader leak lean leap learn lease least leave led left leg legacy legal lend length less lesson let letter
    level lever leverage liable library licence license lie life lifecycle lifetime lift light lightweight like
    likewise limit line linger link list listen literal little live load loan lobby local locate lock log logic login
    logo lone long look loop loose lose loss lost lot loud love low loyal loyalty luck lucky lump lunch lure luxury
    machine macro mad made magic magnet mail main mainstream maintain major make man manage mandate manner manual
    manufacture many map margin mark market marketplace mask mass master match material math maths matter mature
    maximize maximum maybe mean meant meantime meanwhile measure mechanic media median medical mediocre medium meet
    member meme memo memory men mental mention mentor menu mere merge merit mess message messy met meta metadata meter
    method metric micro mid middle midway might migrate mild mile milestone million mimic mind mindset mine minimal
    minimize minimum minor minus minute miracle mirror miss mission mistake mitigate mix moat mobile mock mode model
    moderate modern modest modify module moment momentum monetize money monitor month mood moral morale moreover
    morning motion motivate motive mount mouth move multi multiple multiply music mute mutual myself mystery myth nag
    nail naive name narrative narrow nasty nation native natural nature navigate near neat necessary need negative
    neglect negotiate neighbor nerve nest net network neutral never nevertheless new newcomer news newsletter next nice
    niche night nine nobody nod node noise noisy non none nonetheless nonsense nope norm normal north notable note
    nothing notice notify novel novelty novice now nowadays nowhere nuance nudge number numerous nurture nut obey
    object oblige obscure observe obsess obstacle obtain obvious occasion occupy occur odd offend offer office officer
    official offline offload offset often oh okay old omit onboard ongoing online oops opaque open operate operator
    opinion opponent opportunity oppose opposite ops opt optics optimal optimise optimize option orchestrate order
    ordinary org organic organise organize orient origin original otherwise ought ourselves outage outbound outcome
    outlier outline outlook output outreach outside outsource overall overhead overnight overview owe owner pace pack
    package pad page paid pain paint pair panel panic paper paragraph parallel pardon parent parity park parse part
    partial participant participate particular partner party pass passion password past paste patch patent path
    patience patient pattern pause pay payback payload payoff payroll paywall peace peak peer pen penalty penny people
    pepper percent percentage perfect perform perhaps period perk permanent permit persist person persona personal
    personalize perspective persuade phase philosophy phone photo phrase physical pick picture pie piece pile pillar
    pilot pin pioneer pipe pipeline pitch pitfall pity pivot place plain plan plant platform plausible play playbook
    plead please pleasure pledge plenty plot plug plugin plumb plus poach pocket podcast point poison poke police
    policy polish polite politic poll pool poor pop popular port portal portfolio portion pose position positive
    possess possible post postmortem postpone potential pour power practical practice practise practitioner pragmatic
    praise pray preach precise predict prefer premature premise premium prep prepare presence present preserve
    president press pressure prestige presume pretend pretty prevent previous price pride primary prime principal
    principle print prior prioritise prioritize priority privacy private prize pro probable probe problem procedure
    proceed process procure produce product profession professor profile profit program progress project prominent
    promise promote prompt prone proof prop proper property proposal propose proprietary prose prospect protect protest
    protocol prototype proud prove proven provide provoke proxy prune psychology public publish pull pulse pump punch
    pundit punish purchase pure purge purpose pursue push pushback put puzzle qualify quality quantify quantity quarter
    query quest question queue quick quiet quit quiz quota quote race radar radical radio rage rail rain raise rally
    ramp ran random range rank rant rapid rare rate ratio rational rationale raw reach react read ready real realise
    realistic realize reason rebate rebut recall recap receipt receive recent recipe recipient reckon recognise
    recognize recommend reconcile record recover recruit recur red reduce redundant refactor refer referral refine
    reflect refresh refund refuse regard region register regret regular regulate regulator rehearse reinforce reject
    relate relative relax release relevant reliable relief relieve rely remain remark remedy remember remind remote
    remove render renew renewal rent reorg rep repair repeat replace replicate reply repo report repository represent
    reputation request require rescue research reserve resident resign resilient resist resolve resort resource respect
    respond respondent response rest restore restrict result resume retail retain retention retire retreat retrieve
    retro return reveal revenue reverse revert review revise revive revoke reward rhetoric rhythm rich rid ride right
    rigid rigor ring rinse rip ripe rise risk risky ritual rival road roadmap robot robust rock role roll rollout room
    root rose rot rotate rough round route routine row rub rubric rude ruin rule rumor rumour run runway rush sack
    sacrifice sad safe safety said salary sale salespeople sample sandbox sane sanity satisfy save savvy saw say scale
    scan scarce scare scary scatter scenario scene sceptic sceptical schedule schema scheme school science scientist
    scope score scorecard scrap scrape scrappy scratch screen screenshot script scroll scrub scrutinize scrutiny seal
    search season seat second secret section sector secure see seed seek seem seen segment seize seldom select self
    sell send senior sense sensitive sent sentence sentiment separate sequence serial series serious serve server
    service session set settle setup seven several severe shadow shake shaky shallow shame shape share sharp sharpen
    shave shed sheer sheet shelf shelfware shell shelve shield shift shine shiny ship shock shoot shop short shortcut
    shorten shortlist shot shout show shown shrink shrug shuffle shut shy sick side sift sight sign signal significant
    signup silence silent silly silo silver similar simple simplify simulate sincere single sink sit site situation six
    size skeptic skeptical sketch skew skill skim skin skip sky slap slash sleep slice slick slide slight slim slip
    slogan slop sloppy slot slow small smart smell smile smoke smooth snap snapshot sneak soak soar sober social
    society soft software sold sole solid solo solution solve somebody someday somehow someone something sometime
    somewhat somewhere soon sophisticated sorry sort soul sound source south space spam span spare spark speak spec
    special specialist specific specify speculate speech speed spell spend spent spike spin spirit split spoil spoke
    sponsor sport spot sprawl spray spread spreadsheet spring sprinkle sprint squad squeeze stable stack staff stage
    stake stakeholder stale stall stamp stance stand standard star stare start startup starve stat state static
    statistic status stay steady steal stealth steep steer stem step stick sticky stiff still stir stitch stock stone
    stood stop storage store storm story storytelling straight strain strange strategic strategy stream streamline
    street strength strengthen stress stretch strict strike string strip strive strong structure struggle stuck student
    study stuff stumble stupid style subject submit subscribe subscription subsequent subsidy substance substantial
    substitute subtle subtract succeed success suck sudden sue suffer suffice sufficient suggest suit suite sum
    summarize summary summer sunk sunset super superb superior supply support suppose suppress sure surface surge
    surplus surprise surround survey survival survive survivor suspect suspend sustain swallow swap sweat sweep sweet
    swift swing swipe switch symptom sync syntax synthetic system tab table tackle tactic tactical tag tail tailor take
    takeaway taken tale talent talk tall tally tame tangible tap target task taste taught tax teach team teammate tear
    tease tech technical technique technology tedious telemetry tell template temporary tempt ten tend tension tenure
    term terrible territory test testimonial text thank theater theatre theme themselves theory thereafter thereby
    therefore thesis thick thin thing think third thorough thought thousand thread threat threaten three threshold
    thrill thrive throttle throughout throughput throw thumb thus tick ticket tide tidy tie tier tight tighten till
    time timeline tiny tip tire title today together token told tolerate toll tomorrow ton tone tonight took tool top
    topic torch toss total touch tough tour town toxic toy trace track traction trade tradeoff tradition traffic trail
    train trait transact transcript transfer transform transit translate transparency transparent trap trash travel
    tread treat trend triage trial trick tricky trigger trim trip triple trivial trouble true truly trust truth try
    tune turn turnover tutorial tweak tweet twelve twenty twice twist two type typical typo ugly ultimate uncle
    underneath understand understood unify union unique unit unite universal university unless unlike upcoming update
    upfront upgrade upload upper upsell upset upshot upside upstream uptime urge urgency urgent usage use user usual
    utility utilize utter vacation vague valid validate valuable value vanilla vanish vanity vaporware variable variant
    variety various vary vast velocity vendor venture venue verbal verdict verify version versus vertical vet veteran
    veto viable vibe vice victim victory video view viral virtual virtue visible vision visit visitor visual vital
    vivid vocal voice volume volunteer vote vow vulnerable wade wage wait waitlist waive wake walk wall wallet wander
    want war warehouse warm warn warrant wary wash waste watch water wave way weak weaken wealth weapon wear weather
    weave web webhook webinar website wedge weed week weekend weigh weight weird welcome well went west whatever wheel
    whenever whereby wherever whichever whilst whisper white whitepaper whoever whole wide widen widget wild win wind
    window wing winner winter wipe wire wisdom wise wish withdraw withhold witness woman women won wonder word work
    workaround workflow workforce workload workplace workshop workspace world worry worse worst worth worthy wow wrap
    wreck wrestle write written wrong wrote yeah year yell yellow yes yesterday yield young yourself youth zero zombie
    zone
"""
