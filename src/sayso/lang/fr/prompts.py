"""No prompt puts "de" or "à" before {about}, where it would have to merge with an article."""

from sayso.lang.prompts import DefaultPrompts

TABLE = DefaultPrompts(
    ask="Bonjour. En quelques mots, quel est l'objet de votre appel ?",
    again="Pardon, je n'ai pas compris. Dites-moi ce qu'il vous faut, "
    "ou tapez 0 pour parler à un conseiller.",
    confirm="Votre appel concerne bien {about} ?",
    second="Pardon. Votre appel concerne-t-il plutôt {about} ?",
    keys="Répondez par oui ou par non, ou tapez 1 pour oui et 2 pour non.",
    transfer="Je transfère votre appel concernant {about}.",
    person="Je vous mets en relation avec un conseiller.",
    hold="Merci de rester en ligne.",
    closed="Personne n'est disponible pour le moment. Merci de rappeler plus tard.",
    sorry="Pardon, je n'ai pas compris.",
    read_back="J'ai noté {values}. C'est bien cela ?",
    change="Que dois-je modifier ?",
    which="Voulez-vous dire {values} ?",
    refused="Je regrette, {values}, ce n'est pas possible.",
    offer="Je peux vous proposer {values}. Qu'est-ce qui vous conviendrait ?",
    failed="Je regrette, je ne peux pas le confirmer pour le moment.",
    more="Souhaitez-vous autre chose ?",
    go_on="Que puis-je faire pour vous ?",
    resume="Reprenons-nous votre demande concernant {about} ?",
    wait="Prenez votre temps.",
    goodbye="Merci de votre appel. Au revoir.",
)
