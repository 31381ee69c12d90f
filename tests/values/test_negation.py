import pytest

from sayso.features.tokens import tokenize
from sayso.values.negation import find_denials, find_stated, stem


def denied(text, language):
    tokens = tokenize(text, language)
    return [
        f"{denial.kind}: {' '.join(token.word for token in tokens[denial.scope])}"
        for denial in find_denials(text, tokens, language)
    ]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "please do not cancel my line", ["refuses: cancel my line"]),
        ("en", "I don't want to, uh, cancel", ["refuses: cancel"]),
        ("en", "never cancel", ["refuses: cancel"]),
        ("en", "whatever you do dont close the account", ["refuses: close the account"]),
        ("en", "I don't want to cancel I want to move it", ["refuses: cancel"]),
        ("en", "I'd rather not pay today, thanks", ["refuses: pay today"]),
        ("en", "I am not ringing about my bill but my router", ["refuses: my bill"]),
        ("en", "a refund won't be necessary", ["refuses: a refund"]),
        ("en", "there's no need for you to call", ["refuses: call"]),
        ("en", "I have not lost my phone", ["negates: lost my phone"]),
        ("en", "my cards don't work", ["negates: work"]),
        ("en", "never got my card", ["negates: got my card"]),
        ("en", "move it not cancel it", ["contrasts: cancel it"]),
        ("en", "don't forget to call me", []),
        ("en", "why don't you cancel it", []),
        ("en", "what happens if I do not pay", []),
        ("en", "I don't know my balance", []),
        ("en", "is it approved or not", []),
        ("fr", "ne me rappelez pas", ["refuses: me rappelez pas"]),
        ("fr", "annulez pas ma ligne", ["refuses: annulez pas ma ligne"]),
        ("fr", "je veux pas annuler je veux déplacer", ["refuses: annuler"]),
        ("fr", "pas la peine de me rappeler", ["refuses: me rappeler"]),
        ("fr", "merci de ne pas résilier", ["refuses: resilier"]),
        ("fr", "j'ai pas perdu ma carte", ["negates: perdu ma carte"]),
        ("fr", "ma carte ne marche plus", ["negates: marche plus"]),
        ("fr", "je veux plus de lumière", []),
        ("fr", "n'oublie pas de me rappeler", []),
        ("es", "por favor no cancele mi línea", ["refuses: cancele mi linea"]),
        ("es", "no me llamen más", ["refuses: me llamen mas"]),
        ("es", "no quiero cancelar quiero cambiarla", ["refuses: cancelar"]),
        ("es", "no hace falta que me llamen", ["refuses: me llamen"]),
        ("es", "no llamo por la factura sino por el router", ["refuses: la factura"]),
        ("es", "no, quiero cancelar", ["contrasts: "]),
        ("es", "no he perdido la tarjeta", ["negates: perdido la tarjeta"]),
        ("es", "mi tarjeta no funciona", ["negates: funciona"]),
        ("es", "no olvide llamarme", []),
        ("es", "qué pasa si no pago", []),
        ("fi", "do not cancel", []),
    ],
)
def test_denials_and_their_scopes(language, text, expected):
    assert denied(text, language) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "I have lost my phone", ["lost"]),
        ("en", "my card was stolen", ["stolen"]),
        ("en", "I've got chest pain", ["chest"]),
        ("en", "check if my order has shipped", []),
        ("en", "I want to pay", []),
        ("fr", "j'ai perdu ma carte", ["perdu"]),
    ],
)
def test_reported_facts(language, text, expected):
    tokens = tokenize(text, language)
    assert [tokens[at].word for at in find_stated(text, tokens, language)] == expected


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("en", "lose lost losing"),
        ("en", "cancel cancelled canceled cancelling"),
        ("fr", "annuler annulez annulee"),
        ("fr", "perdre perdu perdue"),
    ],
)
def test_the_forms_of_a_word_share_a_stem(language, forms):
    assert len({stem(form, language) for form in forms.split()}) == 1
