"""How Moodle's worksheet reads in some languages, and how spreadsheets save its dates. Model-written."""
from dataclasses import dataclass


@dataclass
class Language:
    participant: str
    #: Participant, name, email, status, opens, due, closes, grade, maximum, changeable, submitted, graded.
    headings: str
    #: Submitted, nothing submitted, late, extended, yes.
    phrases: str
    form: str
    weekdays: str = ""
    months: str = ""
    decimal_mark: str = ","

    def date(self, time):
        return self.form.format(
            t=time, weekday=self.weekdays.split("|")[time.weekday()], hour=(time.hour + 11) % 12 + 1,
            month=self.months.split()[[3, 4, 10, 11, 2].index(time.month)] if self.months else "",
            half="AM" if time.hour < 12 else "PM", korean_half="오전" if time.hour < 12 else "오후")


# The months are March, April, October, November and February.
ENGLISH = Language(
    "Participant ", "Identifier|Full name|Email address|Status|Allow submissions from|Due date|Cut-off date|Grade|"
    "Maximum grade|Grade can be changed|Last modified (submission)|Last modified (grade)",
    "Submitted for grading|No submission|2 hours 5 mins late|Extension granted until: |Yes",
    "{weekday}, {t.day} {month} {t.year}, {hour}:{t:%M} {half}",
    "Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday", "March April October November February", ".")
LANGUAGES = [
    ENGLISH,
    Language("Teilnehmer/in", "ID|Vollständiger Name|E-Mail-Adresse|Status|Abgabebeginn|Fälligkeitsdatum|Letzte Abgabe|"
             "Bewertung|Bestwertung|Änderbar|Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)",
             "Zur Bewertung abgegeben|Keine Abgabe|2 Stunden zu spät|Abgabeende verlängert bis: |Ja",
             "{weekday}, {t.day}. {month} {t.year}, {t:%H:%M}",
             "Montag|Dienstag|Mittwoch|Donnerstag|Freitag|Samstag|Sonntag", "März April Oktober November Februar"),
    Language("Participant", "Identifiant|Nom complet|Courriel|Statut|Ouverture|Échéance|Date limite|Note|Note maximale|"
             "Modifiable|Dernière modification (travail)|Dernière modification (note)",
             "Remis pour évaluation|Pas de travail remis|En retard de 2 heures|Prolongation jusqu'au |Oui",
             "{weekday} {t.day} {month} {t.year}, {t:%H:%M}",
             "lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche", "mars avril octobre novembre février"),
    Language("Participante", "Identificador|Nombre completo|Correo|Estado|Desde|Fecha de entrega|Fecha límite|"
             "Calificación|Máxima|Modificable|Última modificación (entrega)|Última modificación (calificación)",
             "Enviado para calificar|Sin entrega|2 horas después|Prórroga hasta: |Sí",
             "{weekday}, {t.day} de {month} de {t.year}, {t:%H:%M}",
             "lunes|martes|miércoles|jueves|viernes|sábado|domingo", "marzo abril octubre noviembre febrero"),
    Language("Участник", "Идентификатор|Полное имя|Почта|Статус|Начало|Срок|Конец|Оценка|Максимум|Изменяема|"
             "Изменение (ответ)|Изменение (оценка)", "Отправлено|Нет ответа|2 час. опоздание|Отсрочка до: |Да",
             "{weekday}, {t.day} {month} {t.year}, {t:%H:%M}",
             "понедельник|вторник|среда|четверг|пятница|суббота|воскресенье", "марта апреля октября ноября февраля"),
    Language("参加者", "ID|氏名|メール|ステータス|開始|終了|遮断|評点|最大評点|変更可|最終更新 (提出)|最終更新 (評定)",
             "提出済み|未提出|2 時間 遅れ|延長: |Yes", "{t.year}年 {t:%m}月 {t.day}日({weekday}曜日) {t:%H:%M}",
             "月|火|水|木|金|土|日", decimal_mark="."),
    Language("참가자", "식별자|이름|이메일|상태|시작|마감|종료|성적|최고 성적|변경 가능|수정 (제출)|수정 (성적)",
             "제출 완료|미제출|2 시간 늦음|연장: |예",
             "{t.year}년 {t.month}월 {t.day}일({weekday}요일) {korean_half} {hour}:{t:%M}", "월|화|수|목|금|토|일",
             decimal_mark="."),
]

#: With the `date_order` that each needs, unless its column settles it.
SAVED_DATES = [("{t:%Y-%m-%d %H:%M}", ""), ("{t:%d.%m.%Y %H:%M}", ""), ("{t.month}/{t.day}/{t:%Y %I:%M %p}", "mdy"),
               ("{t:%d/%m/%Y %H:%M}", "dmy"), ("{t.month}/{t.day}/{t:%y %H:%M}", "mdy")]
