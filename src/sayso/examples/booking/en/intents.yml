book_appointment:
  about: booking an appointment
  collect:
    date: Which day would suit you?
    time: At what time?
    name: And what is your name?
  read_back: That's {date} at {time}, for {name}. Is that right?
  say: You're booked for {date} at {time}.
cancel_appointment:
  about: cancelling an appointment
  collect:
    date: On which day is your appointment?
    name: And what is your name?
  read_back: Shall I cancel the appointment of {name} on {date}?
  say: Your appointment is cancelled.
opening_hours:
  about: our opening hours
  say: We're open from 8 AM to 6 PM, Monday to Friday.
address:
  about: how to find us
  say: We're at 12 Mill Street, with parking at the back.
prescription:
  about: a prescription
  transfer: "+14155550101"
emergency:
  about: an emergency
  priority: true
  transfer: "+14155550102"
