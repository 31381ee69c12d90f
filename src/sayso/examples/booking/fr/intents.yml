book_appointment:
  about: une prise de rendez-vous
  collect:
    date: Quel jour vous conviendrait ?
    time: À quelle heure ?
    name: Et quel est votre nom ?
  read_back: Donc le {date} à {time}, pour {name}. C'est bien cela ?
  say: Votre rendez-vous est pris pour le {date} à {time}.
cancel_appointment:
  about: une annulation
  collect:
    date: Quel jour a lieu votre rendez-vous ?
    name: Et quel est votre nom ?
  read_back: J'annule le rendez-vous du {date}, pour {name} ?
  say: Votre rendez-vous est annulé.
opening_hours:
  about: nos horaires
  say: Nous sommes ouverts de 8 heures à 18 heures, du lundi au vendredi.
address:
  about: notre adresse
  say: Nous sommes au 12, rue du Moulin, avec un parking à l'arrière.
prescription:
  about: une ordonnance
  transfer: "+33199000101"
emergency:
  about: une urgence
  priority: true
  transfer: "+33199000102"
