from sayso.lang.emergencies import Emergencies, sentences

_MEDICAL = """
    it's an emergency|I need help right now|we need an ambulance|should I call 911
    I think he's dying|this is life threatening|very urgent, somebody is hurt
    there's a heavy pressure on my chest|pains in my chest|the pain spreads to my jaw and arm
    he may be in cardiac arrest|it could be a heart attack|there's no pulse
    my heart is pounding and I feel faint|I'm struggling to breathe|he has stopped breathing
    I can't catch my breath|a bad asthma attack|her lips have gone blue
    something is stuck in her airway|the child is choking on food|we pulled him out of the water
    her face is drooping|his speech is suddenly slurred|it looks like a stroke
    my arm has gone numb and weak|I suddenly can't see|I can't move my legs
    a sudden terrible headache|she is confused and not making sense
    he passed out|she is unresponsive|I can't wake her|I'm about to black out
    he's on the floor and not moving|he is having a fit|she's convulsing
    the bleeding will not stop|there is blood everywhere|I am vomiting blood|a very deep wound
    he has been shot|we were in a car crash|she fell down the stairs|I fell and can't get up
    a bad blow to the head|the bone is sticking out|I think my leg is broken|a serious burn
    he got an electric shock|she has taken an overdose|my toddler drank something poisonous
    he ate a whole bottle of tablets|I was bitten by a snake|she's going into anaphylactic shock
    my tongue and face are swelling up|unbearable pain in my stomach|I'm in agony
    I'm pregnant and bleeding|my waters have broken|the baby is limp and floppy
    my newborn has a very high fever|a fever with a stiff neck|his blood sugar has crashed
    I feel suicidal|I want to end my life|I'm going to hurt myself|I don't want to live any more
    I can't go on like this|everyone would be better off without me|there's no reason to stay alive
    I swallowed far too much of my medicine|he was given a double dose and is very sleepy
    I took the entire packet at once|she has had a lot of tablets and alcohol together
    I'm planning to hang myself|he's threatening to jump|I have been cutting myself
    please come quickly|hurry, we need a doctor here now|something is terribly wrong with her
    he is cold and clammy|I was attacked and I'm injured|he got run over|my finger has been cut off
    she's been scalded|her eyes are rolling back|I am wheezing and it's getting worse fast"""
_HAZARD = """
    it's an emergency|we are in danger|call the fire brigade|there is a smell of gas
    gas is escaping|it stinks of sulphur in here|a pipe is hissing|we damaged a gas main
    the carbon monoxide detector went off|the fumes are making us dizzy|the house is on fire
    I can see flames|the room is full of smoke|something is burning|something just blew up
    the socket is sparking|a power line has come down|there are live wires exposed
    a pipe has burst|the flat is flooding|water is pouring through the ceiling
    the roof has caved in|somebody is trapped in the lift|someone is breaking in"""
_FRAUD = """
    this is fraud|I'm the victim of a scam|somebody has stolen my card|I was robbed
    someone else has got into my account|I think I was hacked|I never made these purchases
    there's a transaction I don't recognise|I did not authorise this withdrawal
    money is missing from my account|my account has been emptied|my card has been skimmed
    somebody is pretending to be me|it's identity theft|I was tricked into sending money
    I told my password to a scammer|a caller pretended to be from the bank
    I entered my details on a fake website|my password was changed and it wasn't me
    strange charges keep appearing|my details have been compromised"""
_ROUTINE = """
    I've had a cough for a few days|I have a runny nose|my back is a bit sore|I have an earache
    I get headaches now and then|my skin is itchy|my daughter has a slight temperature
    I haven't been sleeping well|I feel tired lately|I have a toothache|I've got hay fever
    I'd like a mole looked at|my ankle is a little stiff|I'm not feeling very well
    I'd like my blood pressure checked|when is my heart scan|I need my asthma review
    I'm out of painkillers|how many tablets should I take|I need more insulin
    I'm due for an allergy test|the baby needs her injections|I'm pregnant and need a midwife
    I'd like to see a counsellor|a follow-up after my operation|my stitches need taking out
    I want to see a cardiologist|the results of my chest scan|I need a doctor's letter
    who is my emergency contact|a bill from the emergency room|the invoice for the ambulance
    it can wait|there's no hurry|I'm feeling better now|I need some help|can you help me
    I have a problem|I can't get there on time|I can't sign in|I can't find the letter
    I'm calling for my husband|it's about my mother|it's for my son|my name is Alex Brown
    good morning|yes please|no thank you|just a second|that's right|next Thursday at ten
    I have something to ask|I want to speak to somebody|I'd like to know|I have moved
    the heating is not very warm|the tap drips|the smoke alarm needs a new battery
    I need a safety inspection|I'd like a new cooker fitted|how much gas have we used
    I'd like to pay by card|my card is damaged|has my payment arrived|I forgot my password
    what is this monthly fee|I want my money back|I'd like another account|where is my new card
    he has a runny nose|she has an itchy scalp|he's had hiccups|she has a bit of a tummy bug
    my son has a verruca|my husband snores|she's teething|he needs a form signed for camp
    I'm due a tetanus shot|when can he have his shots|the winter vaccine
    my throat is scratchy|I caught a cold|my knee is sore|my eye is a little red|I'm constipated
    I've been feeling stressed|I have a small bruise|I get heartburn|I'm due for some blood work
    I had a stroke years ago|he has recovered from his heart operation|she died last year
    I can't make out what you say|the line is bad|my battery is nearly dead|I'm in the car
    the bus has broken down|I'm held up at work|I can't remember|I can't do mornings
    seven|twelve|half past two|the first one|four five six|doctor Green|what was that
    let's begin again|is there someone who can help me|this is taking forever|is anyone there"""

TABLE = Emergencies(
    kinds={
        "medical": sentences(_MEDICAL),
        "hazard": sentences(_HAZARD),
        "fraud": sentences(_FRAUD),
    },
    routine=sentences(_ROUTINE),
    breaks=r"""
        (?:(?:and|but|because|cause|since|so|also|plus|then|oh|anyway|by the way) )+|
        (?:(?:no wait|wait no|actually(?: no)?|sorry|i mean) )+|
        (?<! if )(?<! think )(?<! that )(?<! can )(?<! could )(?<! do )(?<! when )(?<! like )
            (?=(?:i|we|he|she|they|there s|there is|please|(?:can|could) (?:i|you|we)) \w|
            (?:my \w+|it|someone|somebody) (?:is|s|has|was|just|can t|won t|\w+ed) )""",
)
