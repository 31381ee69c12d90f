book_appointment:
  about: una cita nueva
  collect:
    date: ¿Qué día le viene bien?
    time: ¿A qué hora?
    name: ¿Y cuál es su nombre?
  read_back: Entonces, el {date} a {time}, para {name}. ¿Es correcto?
  say: Tiene cita el {date} a {time}.
cancel_appointment:
  about: una cancelación
  collect:
    date: ¿Qué día tiene la cita?
    name: ¿Y cuál es su nombre?
  read_back: ¿Cancelo la cita del {date}, para {name}?
  say: Su cita queda cancelada.
opening_hours:
  about: nuestro horario
  say: Abrimos de lunes a viernes, de 8 a 18 horas.
address:
  about: nuestra dirección
  say: Estamos en la calle del Molino, número 12, con aparcamiento detrás.
prescription:
  about: una receta
  transfer: "+12025550101"
emergency:
  about: una emergencia
  priority: true
  transfer: "+12025550102"
